-- name: AddToOutbox :exec
INSERT INTO outbox (workflow, subject, signal) VALUES (@workflow, @subject, @signal);

-- name: ClaimOutbox :many
SELECT * FROM outbox WHERE due_at <= now() ORDER BY due_at LIMIT @batch FOR UPDATE SKIP LOCKED;

-- name: DeleteFromOutbox :exec
DELETE FROM outbox WHERE id = ANY (@ids::bigint[]);

-- name: PostponeInOutbox :exec
-- Puts messages that could not be delivered behind the others. Each refusal adds a second to the pause.
UPDATE outbox SET refusals = refusals + CASE WHEN @refused::boolean THEN 1 ELSE 0 END, due_at = now() + (refusals + 1) * interval '1 second'
WHERE id = ANY (@ids::bigint[]);

-- name: DropOutbox :exec
-- A step of a restore.
DELETE FROM outbox;
