-- name: CreateDocument :exec
INSERT INTO documents (id, organization_id, base_id, name, format, size) VALUES ($1, $2, $3, $4, $5, $6);

-- name: CreateDocumentFile :exec
INSERT INTO document_files (document_id, content) VALUES ($1, $2);

-- name: DocumentFile :one
SELECT content FROM document_files WHERE document_id = @document_id;

-- name: DeleteDocumentFile :exec
DELETE FROM document_files WHERE document_id = @document_id;

-- name: Document :one
SELECT * FROM documents WHERE organization_id = @organization_id AND id = @id;

-- name: LockDocument :one
SELECT * FROM documents WHERE id = @id FOR NO KEY UPDATE;

-- name: ListDocuments :many
SELECT * FROM documents WHERE base_id = @base_id ORDER BY id DESC LIMIT @page_size OFFSET @skip;

-- name: CountDocuments :one
SELECT count(*) AS documents, coalesce(sum(passages), 0)::bigint AS passages,
    count(*) FILTER (WHERE status IN ('queued', 'reading')) AS unread, count(*) FILTER (WHERE status = 'embedding') AS embedding,
    count(*) FILTER (WHERE status = 'failed') AS failed
FROM documents WHERE base_id = ANY (@bases::uuid[]);

-- name: CountUnreadDocuments :one
SELECT count(*) FROM documents WHERE organization_id = @organization_id AND status IN ('queued', 'reading');

-- name: DocumentNameIsTaken :one
SELECT EXISTS (SELECT FROM documents WHERE base_id = @base_id AND name = @name AND (status <> 'failed' OR passages > 0));

-- name: DeleteUnreadableNamesakes :exec
DELETE FROM documents WHERE base_id = @base_id AND name = @name AND status = 'failed' AND passages = 0;

-- name: DeleteOlderNamesakes :exec
DELETE FROM documents WHERE base_id = @base_id AND name = @name AND id < @id;

-- name: DeleteDocument :exec
DELETE FROM documents WHERE id = @id;

-- name: DocumentByID :one
SELECT * FROM documents WHERE id = @id;

-- name: OpenDocuments :many
SELECT id FROM documents WHERE status NOT IN ('ready', 'failed') AND id > @after ORDER BY id LIMIT @page_size;

-- name: SetDocumentLine :exec
UPDATE documents SET line = @line WHERE id = @id;

-- name: TakeNextInLine :many
-- Takes the oldest document of the organization that follows the given one, going round. With own_only, it takes the
-- oldest of the given organization. It returns at most one row.
UPDATE documents SET line = '' WHERE id = (
    SELECT d.id FROM documents d
    WHERE d.line = @line AND d.line <> '' AND d.status NOT IN ('ready', 'failed')
        AND (NOT @own_only::boolean OR d.organization_id = @organization_id)
    ORDER BY d.organization_id <= @organization_id, d.organization_id, d.id
    LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
RETURNING id;

-- name: ClaimDocument :one
-- It returns no row if the document has ended, or another attempt has the lease.
UPDATE documents SET claimed_until = now() + @lease::interval
WHERE id = @id AND status NOT IN ('ready', 'failed') AND claimed_until <= now()
RETURNING *;

-- name: SetDocumentLease :exec
UPDATE documents SET claimed_until = now() + @lease::interval WHERE id = @id;

-- name: BeginReading :one
UPDATE documents SET status = 'reading', tries = tries + 1 WHERE id = @id AND status IN ('queued', 'reading') RETURNING tries;

-- name: UndoBeginReading :exec
UPDATE documents SET status = 'queued', tries = tries - 1, done = 0, total = 0 WHERE id = @id AND status = 'reading' AND tries = @tries;

-- name: SetPagesRead :exec
UPDATE documents SET done = @done, total = @total WHERE id = @id AND status = 'reading';

-- name: SetDocumentState :exec
UPDATE documents SET
    status = @status, done = @done, total = @total, passages = @passages, error = @error, warning = @warning, can_retry = @can_retry,
    tries = @tries
WHERE id = @id;

-- name: EmbedAnew :many
UPDATE documents SET status = @status, done = 0, total = passages, error = '{}', can_retry = false
WHERE base_id = @base_id AND passages > 0 RETURNING id;

-- name: FailOpenDocuments :exec
-- This is a step of a restore. Embedding costs money, so no document goes on by itself.
-- A retry continues from where the document stopped.
UPDATE documents SET status = 'failed', error = @error, can_retry = true WHERE status NOT IN ('ready', 'failed');
