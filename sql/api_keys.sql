-- name: CreateAPIKey :one
INSERT INTO api_keys (id, organization_id, user_id, name, prefix, key_hash, scopes, agent_ids, expires_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING *;

-- name: CountAgentsAmong :one
SELECT count(*) FROM agents WHERE organization_id = @organization_id AND id = ANY (@ids::uuid[]);

-- name: APIKeyHolder :one
-- Returns a key with its holder. A key is found by its hash when a client presents it, and by its id when a call
-- that the key made is about to be sent.
SELECT sqlc.embed(k), sqlc.embed(m)
FROM api_keys k JOIN members m ON m.organization_id = k.organization_id AND m.id = k.user_id
WHERE k.key_hash = @key_hash OR k.id = @id;

-- name: TouchAPIKey :exec
UPDATE api_keys SET last_used_at = now() WHERE id = @id;

-- name: ListAPIKeys :many
SELECT sqlc.embed(k), u.email, u.name
FROM api_keys k JOIN users u ON u.id = k.user_id
WHERE k.organization_id = @organization_id AND (sqlc.narg(only_user)::uuid IS NULL OR k.user_id = sqlc.narg(only_user))
ORDER BY k.id DESC LIMIT @page_size OFFSET @skip;

-- name: APIKeysOf :many
SELECT * FROM api_keys WHERE organization_id = @organization_id AND user_id = @user_id ORDER BY id DESC;

-- name: CountAPIKeys :one
SELECT count(*) FROM api_keys
WHERE organization_id = @organization_id AND (sqlc.narg(only_user)::uuid IS NULL OR user_id = sqlc.narg(only_user));

-- name: DeleteAPIKey :one
DELETE FROM api_keys
WHERE organization_id = @organization_id AND id = @id AND (sqlc.narg(only_user)::uuid IS NULL OR user_id = sqlc.narg(only_user))
RETURNING name;

-- name: DeleteAPIKeysWithScope :exec
DELETE FROM api_keys WHERE user_id = @user_id AND @scope::text = ANY (scopes);
