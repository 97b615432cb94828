-- name: CreateSignInAttempt :exec
INSERT INTO sign_in_attempts (email_hash, network, expires_at) VALUES (@email_hash, @network, now() + @period::interval);

-- name: SignInAttempts :many
-- The remaining time counts from this statement, because now() stands still while a transaction waits for the lock.
SELECT network, (expires_at - statement_timestamp())::interval AS remaining
FROM sign_in_attempts WHERE email_hash = @email_hash AND expires_at > now() ORDER BY expires_at;

-- name: ForgetSignInAttemptsFrom :exec
DELETE FROM sign_in_attempts WHERE email_hash = @email_hash AND network = @network;

-- name: ForgetSignInAttempts :exec
DELETE FROM sign_in_attempts WHERE email_hash = @email_hash;

-- name: DeleteExpiredSignInAttempts :exec
DELETE FROM sign_in_attempts WHERE expires_at < now();
