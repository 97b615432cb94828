-- name: ClearSweepQueue :exec
DELETE FROM sweep_queue;

-- name: FillSweepQueue :execrows
-- Oldest check first, but hosts and organizations take turns, so that the many connections of one cannot keep the few
-- of another waiting.
WITH by_host AS (
    SELECT c.id, c.organization_id, h.swept_at,
        row_number() OVER (PARTITION BY lower(substring(c.url FROM '://([^/?#]*)')) ORDER BY h.swept_at NULLS FIRST, c.id) AS turn
    FROM connections c LEFT JOIN health h ON h.connection_id = c.id
    WHERE c.owner_id IS NULL AND c.is_enabled
), by_both AS (
    SELECT id, swept_at, greatest(turn, row_number() OVER (PARTITION BY organization_id ORDER BY turn, swept_at NULLS FIRST, id)) AS turn
    FROM by_host
)
INSERT INTO sweep_queue (connection_id, batch)
SELECT id, (row_number() OVER (ORDER BY turn, swept_at NULLS FIRST, id) - 1) / @batch_size::integer FROM by_both;

-- name: SweepBatch :many
SELECT connection_id FROM sweep_queue WHERE batch = @batch;

-- name: MarkSwept :exec
WITH done AS (DELETE FROM sweep_queue WHERE sweep_queue.connection_id = @connection_id)
INSERT INTO health (connection_id, swept_at) SELECT c.id, now() FROM connections c WHERE c.id = @connection_id FOR KEY SHARE
ON CONFLICT (connection_id) DO UPDATE SET swept_at = now();

-- name: RecordAnswer :exec
INSERT INTO health (connection_id, answered_at) VALUES (@connection_id, now())
ON CONFLICT (connection_id) DO UPDATE SET answered_at = now(), strikes = 0;

-- name: RecordStrike :one
-- A slow failure counts for nothing if the server has answered another probe since it began.
INSERT INTO health (connection_id, strikes) VALUES (@connection_id, 1)
ON CONFLICT (connection_id) DO UPDATE
SET strikes = health.strikes + CASE WHEN health.answered_at > now() - @took::interval THEN 0 ELSE 1 END
RETURNING strikes;

-- name: ForgetStrikes :exec
UPDATE health SET strikes = 0 WHERE connection_id = @connection_id;

-- name: IsSuspect :one
SELECT EXISTS (SELECT FROM health WHERE connection_id = @connection_id AND strikes = 1);

-- name: AddToHour :exec
INSERT INTO health_hours (connection_id, hour, answered, failed, total_ms)
VALUES (@connection_id, date_trunc('hour', now(), 'UTC'), @answered, @failed, @total_ms)
ON CONFLICT (connection_id, hour) DO UPDATE SET
    answered = health_hours.answered + excluded.answered, failed = health_hours.failed + excluded.failed,
    total_ms = health_hours.total_ms + excluded.total_ms;

-- name: HealthHours :many
SELECT * FROM health_hours WHERE connection_id = ANY (@connections::uuid[]) AND hour >= @since ORDER BY hour;

-- name: DeleteOldHealthHours :exec
DELETE FROM health_hours WHERE hour < now() - @age::interval;

-- name: HealthOf :many
SELECT * FROM health WHERE connection_id = ANY (@connections::uuid[]);

-- name: ListByHealth :many
-- Those that are down come first, then those that need something else.
SELECT c.id FROM connections c LEFT JOIN outages o ON o.connection_id = c.id AND o.ended_at IS NULL
WHERE c.organization_id = @organization_id AND c.owner_id IS NULL
  AND (sqlc.narg(principals)::uuid[] IS NULL OR c.shared_with IS NULL OR (c.shared_with || c.created_by) && sqlc.narg(principals)::uuid[])
ORDER BY o.id IS NULL, NOT (c.is_enabled AND (c.last_status IS DISTINCT FROM 'ok' OR c.challenged)), c.name LIMIT @page_size OFFSET @skip;
