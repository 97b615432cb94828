-- name: AddToOutbox :exec
INSERT INTO outbox (workflow, subject) VALUES (@workflow, @subject);

-- name: ClaimOutbox :many
SELECT * FROM outbox ORDER BY id LIMIT @batch FOR UPDATE SKIP LOCKED;

-- name: DeleteFromOutbox :exec
DELETE FROM outbox WHERE id = ANY (@ids::bigint[]);

-- name: DropOutbox :exec
-- A step of a restore.
DELETE FROM outbox;
