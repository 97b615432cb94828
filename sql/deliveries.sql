-- name: CreateDelivery :exec
-- The time is the statement's, since transactions may get a connection's lock in another order than they began in.
INSERT INTO deliveries (id, notice_id, organization_id, webhook_id, user_id, invitation_id, connection_id, message, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, clock_timestamp());

-- name: Deliveries :many
-- A delivery waits behind any earlier one about the same connection to the same recipient. A webhook's request is given
-- up in the end, but mail is not, so mail holds back other mail only for a time.
SELECT d.id, d.webhook_id, d.tries, d.created_at, d.due_at, now()::timestamptz AS now,
    EXISTS (
        SELECT FROM deliveries earlier
        WHERE earlier.connection_id = d.connection_id AND earlier.created_at < d.created_at AND (
            earlier.webhook_id = d.webhook_id OR (earlier.user_id = d.user_id AND earlier.created_at > now() - @mail_hold::interval))
    ) AS is_behind
FROM deliveries d WHERE d.notice_id = @notice_id ORDER BY d.due_at;

-- name: ClaimDelivery :one
UPDATE deliveries SET tries = tries + 1, due_at = now() + @lease::interval WHERE id = @id AND due_at <= now() RETURNING *;

-- name: PostponeDelivery :exec
UPDATE deliveries SET due_at = now() + @wait::interval WHERE id = @id AND tries = @tries;

-- name: DeleteDelivery :exec
DELETE FROM deliveries WHERE id = @id;

-- name: HastenNextDelivery :many
-- It makes a recipient's oldest delivery about a connection due, if that has only been waiting for its turn.
UPDATE deliveries SET due_at = now()
WHERE tries = 0 AND id = (
    SELECT d.id FROM deliveries d
    WHERE d.connection_id = @connection_id AND (d.webhook_id = @webhook_id OR d.user_id = @user_id)
    ORDER BY d.created_at LIMIT 1)
RETURNING notice_id;

-- name: OverdueNotices :many
SELECT DISTINCT notice_id FROM deliveries WHERE due_at < now() - interval '2 minutes' LIMIT 1000;

-- name: DropDeliveries :execrows
-- A step of a restore.
DELETE FROM deliveries;
