-- name: CreateSession :execrows
-- Creates nothing if the password was changed, or the membership ended, while the password was being verified.
INSERT INTO sessions (id, token_hash, user_id, organization_id, expires_at)
SELECT @id, @token_hash, u.id, m.organization_id, @expires_at
FROM users u JOIN memberships m ON m.user_id = u.id
WHERE u.id = @user_id AND u.password_hash = @password_hash AND m.organization_id = @organization_id
FOR SHARE;

-- name: SessionByToken :one
-- Returns the person's membership of the wanted organization if they have one, and otherwise their membership of
-- the session's own organization.
SELECT s.id AS session_id, u.language, sqlc.embed(m)
FROM sessions s JOIN members m ON m.id = s.user_id JOIN users u ON u.id = s.user_id
WHERE s.token_hash = @token_hash AND s.expires_at > now()
ORDER BY m.organization_id = @wanted::uuid DESC, m.organization_id = s.organization_id DESC
LIMIT 1;

-- name: SwitchSession :exec
UPDATE sessions SET organization_id = @organization_id WHERE id = @id;

-- name: DeleteSession :exec
DELETE FROM sessions WHERE id = @id;

-- name: DeleteOtherSessions :exec
DELETE FROM sessions WHERE user_id = @user_id AND id <> @keep;

-- name: DeleteExpiredSessions :exec
DELETE FROM sessions WHERE expires_at < now();

-- name: IsSession :one
SELECT EXISTS (SELECT FROM sessions WHERE id = @id);

-- name: DropSessions :execrows
-- Runs during a restore. It also drops the reset links and the setup links.
WITH resets AS (DELETE FROM password_resets), links AS (DELETE FROM setup_links)
DELETE FROM sessions;
