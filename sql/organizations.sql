-- name: CreateOrganization :exec
INSERT INTO organizations (id, name) VALUES (@id, @name);

-- name: RenameOrganization :exec
UPDATE organizations SET name = @name WHERE id = @id;

-- name: AnyOrganization :one
SELECT EXISTS (SELECT FROM organizations);
