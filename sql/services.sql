-- name: CreateService :one
INSERT INTO services (id, organization_id, key, name, url, description, auth) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING *;

-- name: ServiceByKey :one
SELECT * FROM services WHERE organization_id = @organization_id AND key = @key;

-- name: ListServices :many
SELECT * FROM services WHERE organization_id = @organization_id ORDER BY lower(name), key;

-- name: CountServices :one
SELECT count(*) FROM services WHERE organization_id = @organization_id;

-- name: UpdateService :exec
UPDATE services SET name = @name, url = @url, description = @description, auth = @auth WHERE id = @id;

-- name: DeleteService :exec
DELETE FROM services WHERE id = @id;

-- name: ConnectedCatalogKeys :many
SELECT DISTINCT catalog_key FROM connections
WHERE (owner_id IS NULL AND organization_id = @organization_id)
   OR (owner_id = @member::uuid AND (organization_id = @organization_id OR portable));
