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

-- name: SeeDocument :one
UPDATE documents SET seen_at = now() WHERE id = @id RETURNING *;

-- name: UnseenDocuments :many
UPDATE documents SET seen_at = now() WHERE status NOT IN ('ready', 'failed') AND seen_at < now() - @timeout::interval RETURNING id;

-- name: BeginReading :one
UPDATE documents SET status = 'reading', tries = tries + 1 WHERE id = @id AND status IN ('queued', 'reading') RETURNING tries;

-- name: UndoBeginReading :exec
UPDATE documents SET status = 'queued', tries = tries - 1, done = 0, total = 0 WHERE id = @id AND status = 'reading' AND tries = @tries;

-- name: SetPagesRead :exec
UPDATE documents SET done = @done, total = @total, seen_at = now() WHERE id = @id AND status = 'reading';

-- name: SetDocumentState :exec
UPDATE documents SET
    status = @status, done = @done, total = @total, passages = @passages, error = @error, warning = @warning, can_retry = @can_retry,
    tries = @tries, failing_since = @failing_since, seen_at = now()
WHERE id = @id;

-- name: EmbedAnew :many
UPDATE documents SET status = @status, done = 0, total = passages, error = '{}', can_retry = false, failing_since = NULL, seen_at = now()
WHERE base_id = @base_id AND passages > 0 RETURNING id;

-- name: FailOpenDocuments :exec
-- This is a step of a restore. Embedding costs money, so no document goes on by itself.
-- A retry continues from where the document stopped.
UPDATE documents SET status = 'failed', error = @error, can_retry = true WHERE status NOT IN ('ready', 'failed');
