-- name: CreateSSOAttempt :exec
INSERT INTO sso_attempts (secret_hash, next, invitation_id, expires_at) VALUES (@secret_hash, @next, @invitation_id, now() + @lifetime::interval);

-- name: ReturnToSSOAttempt :one
-- Records that the browser has come back from the provider. It succeeds only once for each attempt.
UPDATE sso_attempts SET returned = true WHERE secret_hash = @secret_hash AND NOT returned AND expires_at > now() RETURNING *;

-- name: SetSSOClaims :exec
UPDATE sso_attempts SET claims = @claims WHERE secret_hash = @secret_hash;

-- name: SSOAttemptToLink :one
SELECT * FROM sso_attempts WHERE secret_hash = @secret_hash AND claims IS NOT NULL AND expires_at > now();

-- name: DeleteExpiredSSOAttempts :exec
DELETE FROM sso_attempts WHERE expires_at < now();

-- name: DropSSOAttempts :exec
-- Runs during a restore.
DELETE FROM sso_attempts;
