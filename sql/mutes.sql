-- name: Mutes :many
SELECT * FROM mutes WHERE user_id = @user_id;

-- name: Mute :exec
INSERT INTO mutes (user_id, kind, channel) VALUES (@user_id, @kind, @channel) ON CONFLICT DO NOTHING;

-- name: Unmute :exec
DELETE FROM mutes WHERE user_id = @user_id AND kind = @kind AND channel = @channel;
