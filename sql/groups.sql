-- name: CreateGroup :exec
INSERT INTO groups (id, organization_id, name) VALUES (@id, @organization_id, @name);

-- name: GroupByID :one
SELECT sqlc.embed(g), ARRAY(SELECT user_id FROM group_members WHERE group_id = g.id ORDER BY user_id)::uuid[] AS members
FROM groups g WHERE g.organization_id = @organization_id AND g.id = @id;

-- name: ListGroups :many
SELECT sqlc.embed(g), ARRAY(SELECT user_id FROM group_members WHERE group_id = g.id ORDER BY user_id)::uuid[] AS members
FROM groups g WHERE g.organization_id = @organization_id
ORDER BY lower(g.name) LIMIT @page_size OFFSET @skip;

-- name: CountGroups :one
SELECT count(*) FROM groups WHERE organization_id = @organization_id;

-- name: GroupsAmong :many
SELECT * FROM groups WHERE organization_id = @organization_id AND id = ANY (@ids::uuid[]) ORDER BY id;

-- name: RenameGroup :exec
UPDATE groups SET name = @name WHERE id = @id;

-- name: DeleteGroup :exec
DELETE FROM groups WHERE id = @id;
