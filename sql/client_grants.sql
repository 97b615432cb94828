-- name: CreateClientGrant :exec
INSERT INTO client_grants (
    id, organization_id, user_id, client_id, client_name, redirect_uri, endpoint, agent_id, scopes, code_hash, code_challenge, expires_at)
VALUES (
    @id, @organization_id, @user_id, @client_id, @client_name, @redirect_uri, @endpoint, @agent_id, @scopes, @code_hash, @code_challenge,
    now() + @lifetime::interval);

-- name: LockClientGrantByCode :one
SELECT * FROM client_grants WHERE code_hash = @code_hash AND expires_at > now() FOR UPDATE;

-- name: LockClientGrantByToken :one
SELECT * FROM client_grants
WHERE id = (SELECT grant_id FROM client_tokens WHERE refresh_hash = @refresh_hash OR access_hash = @access_hash LIMIT 1)
  AND client_grants.expires_at > now()
FOR UPDATE;

-- name: ConnectClientGrant :one
-- Marks the grant's code as exchanged, and extends the grant from the code's lifetime to its own.
UPDATE client_grants SET connected_at = now(), expires_at = now() + @lifetime::interval WHERE id = @id RETURNING *;

-- name: ClientGrantHolder :one
SELECT sqlc.embed(g), sqlc.embed(m)
FROM client_grants g JOIN members m ON m.organization_id = g.organization_id AND m.id = g.user_id
WHERE g.id = @id AND g.connected_at IS NOT NULL AND g.expires_at > now();

-- name: TouchClientGrant :exec
UPDATE client_grants SET last_used_at = now() WHERE id = @id;

-- name: ListClientGrants :many
SELECT sqlc.embed(g), u.email
FROM client_grants g JOIN users u ON u.id = g.user_id
WHERE g.organization_id = @organization_id AND (sqlc.narg(only_user)::uuid IS NULL OR g.user_id = sqlc.narg(only_user))
  AND g.connected_at IS NOT NULL AND g.expires_at > now()
ORDER BY g.id DESC LIMIT @page_size OFFSET @skip;

-- name: CountClientGrants :one
SELECT count(*) FROM client_grants
WHERE organization_id = @organization_id AND (sqlc.narg(only_user)::uuid IS NULL OR user_id = sqlc.narg(only_user))
  AND connected_at IS NOT NULL AND expires_at > now();

-- name: ClientGrantsOf :many
SELECT * FROM client_grants WHERE user_id = @user_id AND connected_at IS NOT NULL AND expires_at > now() ORDER BY id DESC;

-- name: DeleteClientGrant :one
DELETE FROM client_grants
WHERE organization_id = @organization_id AND id = @id AND (sqlc.narg(only_user)::uuid IS NULL OR user_id = sqlc.narg(only_user))
RETURNING *;

-- name: DeleteClientGrantsOf :execrows
DELETE FROM client_grants WHERE user_id = @user_id;

-- name: DeleteExpiredClientGrants :many
DELETE FROM client_grants WHERE expires_at < now() RETURNING organization_id;

-- name: DropIdleClientGrants :exec
-- Runs during a restore, after the tokens are dropped. A grant without tokens lets nobody in, so a grant can stay
-- if a routine acts under it, or a call that may still be sent.
DELETE FROM client_grants g
WHERE NOT EXISTS (SELECT FROM calls c WHERE c.caller_id = g.id AND c.durable AND c.status IN ('awaiting_approval', 'outcome_unknown'))
  AND NOT EXISTS (SELECT FROM routines r WHERE r.creator_id = g.id);
