-- name: CreateConnection :exec
INSERT INTO connections (
    id, organization_id, name, label, url, catalog_key, auth_type, header_names, credential, allowed_tools,
    is_enabled, include_instructions, timeout_seconds)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13);

-- name: Connection :one
SELECT * FROM connections WHERE organization_id = @organization_id AND id = @id;

-- name: LockConnection :one
SELECT * FROM connections WHERE organization_id = @organization_id AND id = @id FOR NO KEY UPDATE;

-- name: ConnectionsByID :many
SELECT * FROM connections WHERE organization_id = @organization_id AND id = ANY (@ids::uuid[]);

-- name: ListConnections :many
SELECT * FROM connections WHERE organization_id = @organization_id ORDER BY name LIMIT @page_size OFFSET @skip;

-- name: CountConnections :one
SELECT count(*) FROM connections WHERE organization_id = @organization_id;

-- name: UpdateConnection :exec
UPDATE connections SET
    name = $2, label = $3, url = $4, catalog_key = $5, auth_type = $6, header_names = $7, credential = $8,
    generation = $9, allowed_tools = $10, is_enabled = $11, include_instructions = $12, timeout_seconds = $13
WHERE id = $1;

-- name: ForgetServer :exec
-- What was learnt at one URL says nothing about another.
UPDATE connections SET transport = '', offer = NULL, last_status = NULL, last_error = NULL, last_checked_at = NULL
WHERE id = @id;

-- name: RecordCheck :exec
-- The generation keeps a slow check of an old URL or credential from speaking for the new one.
UPDATE connections SET last_status = @status::text, last_error = sqlc.narg(error), last_checked_at = now()
WHERE id = @id AND generation = @generation;

-- name: RecordOffer :execrows
UPDATE connections SET offer = @offer, transport = @transport
WHERE id = @id AND generation = @generation AND (offer IS DISTINCT FROM @offer OR transport <> @transport);

-- name: DeleteConnection :one
DELETE FROM connections WHERE organization_id = @organization_id AND id = @id RETURNING name, generation;
