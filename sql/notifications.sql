-- name: Recipients :many
-- Lists the people who have one of the roles or are named, with the channels that each has left on. A member who
-- is being removed is skipped: waiting for the removal could deadlock, and would end in a broken foreign key.
SELECT u.id, u.email, u.language,
    NOT EXISTS (SELECT FROM mutes WHERE user_id = u.id AND mutes.kind = @kind AND channel = 'in_app') AS in_app,
    NOT EXISTS (SELECT FROM mutes WHERE user_id = u.id AND mutes.kind = @kind AND channel = 'email') AS by_mail
FROM memberships m JOIN users u ON u.id = m.user_id
WHERE m.organization_id = @organization_id AND NOT u.service_account AND (m.role = ANY (@roles::text[]) OR u.id = ANY (@members::uuid[]))
FOR KEY SHARE OF m SKIP LOCKED;

-- name: CreateNotifications :exec
INSERT INTO notifications (id, organization_id, user_id, kind, title, body, path, connection_id, call_id)
SELECT @id, @organization_id, unnest(@members::uuid[]), @kind, @title, @body, @path, sqlc.narg(connection_id), sqlc.narg(call_id);

-- name: ListNotifications :many
SELECT * FROM notifications WHERE user_id = @user_id AND organization_id = @organization_id AND id < @before ORDER BY id DESC LIMIT @page_size;

-- name: NotificationsOf :many
SELECT * FROM notifications WHERE user_id = @user_id ORDER BY id DESC LIMIT 1000;

-- name: CountUnread :one
SELECT count(*) FROM notifications WHERE user_id = @user_id AND organization_id = @organization_id AND read_at IS NULL;

-- name: MarkRead :exec
UPDATE notifications SET read_at = now() WHERE user_id = @user_id AND organization_id = @organization_id AND id <= @up_to AND read_at IS NULL;

-- name: DeleteOldNotifications :exec
DELETE FROM notifications WHERE created_at < now() - @age::interval;

-- name: RecordFailureNotice :many
-- Returns the recipients who have not had the notice within the period. The order keeps two senders from deadlocking.
INSERT INTO failure_notices (notice_hash, recipient_id)
SELECT @notice_hash, recipient FROM unnest(@recipients::uuid[]) AS recipient ORDER BY recipient
ON CONFLICT (notice_hash, recipient_id) DO UPDATE SET sent_at = now()
WHERE failure_notices.sent_at <= now() - @period::interval
RETURNING recipient_id;

-- name: DeleteOldFailureNotices :exec
DELETE FROM failure_notices WHERE (notice_hash, recipient_id) IN (
    SELECT f.notice_hash, f.recipient_id FROM failure_notices f
    WHERE f.sent_at <= now() - @period::interval FOR UPDATE SKIP LOCKED);
