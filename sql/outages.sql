-- name: RecordOutage :execrows
-- Begins an outage, or changes the cause of the open outage. Affects no row if the open outage has the same cause.
INSERT INTO outages AS o (id, connection_id, cause, error) VALUES (@id, @connection_id, @cause, @error)
ON CONFLICT (connection_id) WHERE ended_at IS NULL DO UPDATE SET cause = excluded.cause, error = excluded.error
WHERE o.cause <> excluded.cause;

-- name: OpenOutageCause :one
SELECT cause FROM outages WHERE connection_id = @connection_id AND ended_at IS NULL;

-- name: EndOutage :many
UPDATE outages SET ended_at = now() WHERE connection_id = @connection_id AND ended_at IS NULL RETURNING *;

-- name: OutagesSince :many
SELECT * FROM outages WHERE connection_id = ANY (@connections::uuid[]) AND (ended_at IS NULL OR ended_at > @since::timestamptz) ORDER BY id;

-- name: ListOutages :many
SELECT * FROM outages WHERE connection_id = @connection_id AND id < @before ORDER BY id DESC LIMIT @page_size;
