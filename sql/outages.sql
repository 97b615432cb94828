-- name: OpenOutage :execrows
INSERT INTO outages (id, connection_id, error) VALUES (@id, @connection_id, @error) ON CONFLICT DO NOTHING;

-- name: EndOutage :many
UPDATE outages SET ended_at = now() WHERE connection_id = @connection_id AND ended_at IS NULL RETURNING *;

-- name: OutagesSince :many
SELECT * FROM outages WHERE connection_id = ANY (@connections::uuid[]) AND (ended_at IS NULL OR ended_at > @since::timestamptz) ORDER BY id;

-- name: ListOutages :many
SELECT * FROM outages WHERE connection_id = @connection_id AND id < @before ORDER BY id DESC LIMIT @page_size;
