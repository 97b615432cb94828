-- name: CreateSetupLink :exec
INSERT INTO setup_links (token_hash, expires_at) VALUES (@token_hash, @expires_at);

-- name: IsSetupLink :one
SELECT EXISTS (SELECT FROM setup_links WHERE token_hash = @token_hash AND expires_at > now());

-- name: DeleteSetupLinks :exec
DELETE FROM setup_links;

-- name: DeleteExpiredSetupLinks :exec
DELETE FROM setup_links WHERE expires_at < now();
