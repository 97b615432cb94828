-- name: CreateDelivery :exec
-- created_at orders the deliveries about one connection. It is the time of the statement, because transactions
-- may get the connection's lock in a different order than they began in.
INSERT INTO deliveries (id, organization_id, webhook_id, user_id, invitation_id, connection_id, message, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, clock_timestamp());

-- name: Delivery :one
SELECT * FROM deliveries WHERE id = @id;

-- name: DeliveryTurn :one
-- A delivery is behind if the same recipient has an earlier delivery about the same connection. A mail is tried for much
-- longer than a webhook's delivery, so it holds back later mail only for mail_hold.
--
-- The lock waits for a transaction that is deleting the earlier delivery, which may not have seen this delivery and so
-- would not signal it.
SELECT d.webhook_id, (now() - d.created_at)::interval AS age,
    EXISTS (
        SELECT FROM deliveries earlier
        WHERE earlier.connection_id = d.connection_id AND earlier.created_at < d.created_at AND (
            earlier.webhook_id = d.webhook_id OR (earlier.user_id = d.user_id AND earlier.created_at > now() - @mail_hold::interval))
        FOR KEY SHARE
    ) AS is_behind
FROM deliveries d WHERE d.id = @id;

-- name: ClaimDelivery :one
-- Takes the sender's lease, and counts the try. It returns no row if another try has the lease.
UPDATE deliveries SET tries = tries + 1, claimed_until = now() + @lease::interval
WHERE id = @id AND claimed_until <= now()
RETURNING tries;

-- name: ReleaseDelivery :exec
-- Changes nothing if a later try has taken the lease.
UPDATE deliveries SET claimed_until = now() WHERE id = @id AND tries = @tries;

-- name: DeleteDelivery :one
DELETE FROM deliveries WHERE id = @id RETURNING *;

-- name: NextDelivery :many
-- Finds the delivery that follows another, to the same recipient and about the same connection.
SELECT id FROM deliveries
WHERE connection_id = @connection_id AND (webhook_id = @webhook_id OR user_id = @user_id) AND created_at > @after
ORDER BY created_at LIMIT 1;

-- name: OpenDeliveries :many
SELECT id FROM deliveries WHERE id > @after ORDER BY id LIMIT @batch;

-- name: DropDeliveries :execrows
-- Runs during a restore.
DELETE FROM deliveries;
