-- name: CreateOrganization :exec
INSERT INTO organizations (id, name) VALUES (@id, @name);

-- name: RenameOrganization :exec
UPDATE organizations SET name = @name WHERE id = @id;

-- name: FirstOrganization :one
SELECT id FROM organizations ORDER BY created_at, id LIMIT 1;

-- name: AnyOrganization :one
SELECT EXISTS (SELECT FROM organizations);

-- name: IsOrganization :one
SELECT EXISTS (SELECT FROM organizations WHERE id = @id);
