-- name: CreatePasswordReset :exec
INSERT INTO password_resets (user_id, issued_by, token_hash, expires_at) VALUES ($1, $2, $3, $4)
ON CONFLICT (user_id) DO UPDATE SET
    issued_by = excluded.issued_by, token_hash = excluded.token_hash, expires_at = excluded.expires_at;

-- name: UserByPasswordReset :one
SELECT u.* FROM password_resets r JOIN users u ON u.id = r.user_id
WHERE r.token_hash = @token_hash AND r.expires_at > now();

-- name: DeletePasswordResetsInvolving :exec
DELETE FROM password_resets WHERE user_id = @user_id OR issued_by = @user_id;

-- name: DeleteExpiredPasswordResets :exec
DELETE FROM password_resets WHERE expires_at < now();
