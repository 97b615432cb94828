-- name: CreateRevocation :exec
INSERT INTO revocations (id, organization_id, secret) VALUES (@id, @organization_id, @secret);

-- name: TryRevocation :one
UPDATE revocations SET tries = tries + 1 WHERE id = @id RETURNING *;

-- name: DeleteRevocation :exec
DELETE FROM revocations WHERE id = @id;

-- name: DeleteOldRevocations :exec
DELETE FROM revocations WHERE created_at < now() - interval '7 days';

-- name: DropRevocations :execrows
-- A step of a restore.
DELETE FROM revocations;
