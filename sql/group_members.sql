-- name: AddGroupMembers :exec
INSERT INTO group_members (organization_id, group_id, user_id) SELECT @organization_id, @group_id, unnest(@members::uuid[])
ON CONFLICT DO NOTHING;

-- name: DropGroupMembers :exec
DELETE FROM group_members WHERE group_id = @group_id AND user_id = ANY (@members::uuid[]);

-- name: JoinClaimedGroups :many
-- Adds a user to the groups that the single sign-on provider names, and marks those places as claimed.
INSERT INTO group_members (organization_id, group_id, user_id, claimed)
SELECT g.organization_id, g.id, @user_id, true FROM groups g
WHERE g.organization_id = @organization_id AND lower(g.name) IN (SELECT lower(unnest(@names::text[])))
ON CONFLICT DO NOTHING
RETURNING group_id;

-- name: LeaveUnclaimedGroups :many
-- Removes a user from the groups that the provider put them in and no longer names.
DELETE FROM group_members m USING groups g
WHERE g.id = m.group_id AND m.user_id = @user_id AND m.organization_id = @organization_id AND m.claimed
  AND lower(g.name) NOT IN (SELECT lower(unnest(@names::text[])))
RETURNING m.group_id;
