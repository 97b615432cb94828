-- name: CreateClientTokens :exec
INSERT INTO client_tokens (access_hash, refresh_hash, grant_id, expires_at) VALUES ($1, $2, $3, $4);

-- name: AccessToken :one
SELECT grant_id, expires_at FROM client_tokens WHERE access_hash = @access_hash AND expires_at > now();

-- name: RotateRefreshToken :execrows
-- Records a refresh token's first use. It changes no row if that first use was longer ago than the grace period.
UPDATE client_tokens SET rotated_at = coalesce(rotated_at, now())
WHERE refresh_hash = @refresh_hash AND (rotated_at IS NULL OR clock_timestamp() < rotated_at + @grace::interval);

-- name: DropClientTokens :exec
-- Runs during a restore. It also drops the authorization requests.
WITH requests AS (DELETE FROM client_requests)
DELETE FROM client_tokens;
