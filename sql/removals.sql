-- name: CreateRemoval :exec
INSERT INTO removals (organization_id, user_id) VALUES (@organization_id, @user_id) ON CONFLICT DO NOTHING;

-- name: WasRemoved :one
SELECT EXISTS (SELECT FROM removals WHERE organization_id = @organization_id AND user_id = @user_id);
