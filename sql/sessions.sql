-- name: CreateSession :exec
INSERT INTO sessions (id, token_hash, user_id, organization_id, expires_at) VALUES ($1, $2, $3, $4, $5);

-- name: SessionByToken :one
-- The membership is the named one if any is named, else the session's own, else the oldest.
SELECT s.id AS session_id, u.id AS user_id, u.email, u.deployment_admin, m.organization_id, m.role
FROM sessions s
JOIN users u ON u.id = s.user_id
JOIN memberships m ON m.user_id = u.id
WHERE s.token_hash = @token_hash AND s.expires_at > now()
ORDER BY m.organization_id = @wanted::uuid DESC, m.organization_id = s.organization_id DESC, m.created_at
LIMIT 1;

-- name: SwitchSession :exec
UPDATE sessions SET organization_id = @organization_id WHERE id = @id;

-- name: DeleteSession :exec
DELETE FROM sessions WHERE id = @id;

-- name: DeleteOtherSessions :exec
DELETE FROM sessions WHERE user_id = @user_id AND id <> @keep;

-- name: DeleteExpiredSessions :exec
DELETE FROM sessions WHERE expires_at < now();
