-- name: CreateOAuthClient :one
INSERT INTO oauth_clients (id, organization_id, catalog_key, client_id, client_secret, sealed_server_url)
VALUES ($1, $2, $3, $4, $5, $6) RETURNING *;

-- name: OAuthClientByKey :one
SELECT * FROM oauth_clients WHERE organization_id = @organization_id AND catalog_key = @catalog_key;

-- name: LockOAuthClient :one
SELECT * FROM oauth_clients WHERE organization_id = @organization_id AND catalog_key = @catalog_key FOR UPDATE;

-- name: ListOAuthClients :many
SELECT * FROM oauth_clients WHERE organization_id = @organization_id;

-- name: PinOAuthClientIssuer :one
UPDATE oauth_clients SET issuer = CASE WHEN issuer = '' THEN @issuer::text ELSE issuer END WHERE id = @id RETURNING issuer;

-- name: DeleteOAuthClient :exec
DELETE FROM oauth_clients WHERE id = @id;
