-- name: CreateDelivery :exec
-- created_at orders the deliveries about one connection. It is the time of the statement, because transactions
-- may get the connection's lock in a different order than they began in.
INSERT INTO deliveries (id, notice_id, organization_id, webhook_id, user_id, invitation_id, connection_id, message, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, clock_timestamp());

-- name: Deliveries :many
-- Lists a notice's deliveries, the earliest due first. A delivery is behind if the same recipient has an earlier
-- delivery about the same connection. A webhook's delivery is eventually given up, but a mail never is, so a mail
-- holds back later mail only for mail_hold.
SELECT d.id, d.webhook_id, d.tries, d.created_at, d.due_at, now()::timestamptz AS now,
    EXISTS (
        SELECT FROM deliveries earlier
        WHERE earlier.connection_id = d.connection_id AND earlier.created_at < d.created_at AND (
            earlier.webhook_id = d.webhook_id OR (earlier.user_id = d.user_id AND earlier.created_at > now() - @mail_hold::interval))
    ) AS is_behind
FROM deliveries d WHERE d.notice_id = @notice_id ORDER BY d.due_at;

-- name: ClaimDelivery :one
-- Counts a try, and keeps other workers away for the lease. It returns no row if the delivery is not due.
UPDATE deliveries SET tries = tries + 1, due_at = now() + @lease::interval WHERE id = @id AND due_at <= now() RETURNING *;

-- name: PostponeDelivery :exec
-- Changes nothing if another worker has claimed the delivery since it was read.
UPDATE deliveries SET due_at = now() + @wait::interval WHERE id = @id AND tries = @tries;

-- name: DeleteDelivery :exec
DELETE FROM deliveries WHERE id = @id;

-- name: HastenNextDelivery :many
-- Makes a recipient's oldest delivery about a connection due, if that delivery has only been waiting for its turn.
UPDATE deliveries SET due_at = now()
WHERE tries = 0 AND id = (
    SELECT d.id FROM deliveries d
    WHERE d.connection_id = @connection_id AND (d.webhook_id = @webhook_id OR d.user_id = @user_id)
    ORDER BY d.created_at LIMIT 1)
RETURNING notice_id;

-- name: OverdueNotices :many
SELECT DISTINCT notice_id FROM deliveries WHERE due_at < now() - interval '2 minutes' LIMIT 1000;

-- name: DropDeliveries :execrows
-- Runs during a restore.
DELETE FROM deliveries;
