-- name: CreateDelivery :exec
INSERT INTO deliveries (id, notice_id, organization_id, webhook_id, user_id, invitation_id, message) VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: Deliveries :many
SELECT id, webhook_id, tries, created_at, due_at, now()::timestamptz AS now FROM deliveries WHERE notice_id = @notice_id ORDER BY due_at;

-- name: ClaimDelivery :one
UPDATE deliveries SET tries = tries + 1, due_at = now() + @lease::interval WHERE id = @id AND due_at <= now() RETURNING *;

-- name: PostponeDelivery :exec
UPDATE deliveries SET due_at = now() + @wait::interval WHERE id = @id AND tries = @tries;

-- name: DeleteDelivery :exec
DELETE FROM deliveries WHERE id = @id;

-- name: OverdueNotices :many
SELECT DISTINCT notice_id FROM deliveries WHERE due_at < now() - interval '2 minutes' LIMIT 1000;
