-- name: CreateClientRequest :exec
INSERT INTO client_requests (token_hash, client_id, client_name, redirect_uri, state, code_challenge, issuer, endpoint, scopes, expires_at)
VALUES (@token_hash, @client_id, @client_name, @redirect_uri, @state, @code_challenge, @issuer, @endpoint, @scopes, now() + @lifetime::interval);

-- name: ClientRequest :one
SELECT * FROM client_requests WHERE token_hash = @token_hash AND expires_at > now();

-- name: TakeClientRequest :one
DELETE FROM client_requests WHERE token_hash = @token_hash AND expires_at > now() RETURNING *;

-- name: RequestedAgent :one
SELECT id, organization_id, created_by, shared_with, (draft ->> 'name')::text AS name FROM agents WHERE slug = @slug;

-- name: DeleteExpiredClientRequests :exec
DELETE FROM client_requests WHERE expires_at < now();
