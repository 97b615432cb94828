-- name: AddGroupMembers :exec
INSERT INTO group_members (organization_id, group_id, user_id) SELECT @organization_id, @group_id, unnest(@members::uuid[]);

-- name: EmptyGroup :exec
DELETE FROM group_members WHERE group_id = @group_id;
