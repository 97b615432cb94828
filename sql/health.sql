-- name: ClearSweepQueue :exec
DELETE FROM sweep_queue;

-- name: FillSweepQueue :execrows
-- Queues the connection with the oldest check first. Hosts and organizations take turns, so that one with many
-- connections cannot keep another with few connections waiting.
WITH due AS (
    SELECT c.id, c.organization_id, h.swept_at, lower(substring(c.masked_url FROM '://([^/?#]*)')) AS host
    FROM connections c LEFT JOIN health h ON h.connection_id = c.id
    WHERE c.owner_id IS NULL AND c.is_enabled
), by_host AS (
    SELECT id, organization_id, swept_at, host, row_number() OVER (PARTITION BY host ORDER BY swept_at NULLS FIRST, id) AS turn FROM due
), by_both AS (
    SELECT id, organization_id, swept_at, host,
        greatest(turn, row_number() OVER (PARTITION BY organization_id ORDER BY turn, swept_at NULLS FIRST, id)) AS both_turn FROM by_host
), placed AS (
    SELECT id, organization_id, host, row_number() OVER (ORDER BY both_turn, swept_at NULLS FIRST, id) - 1 AS place FROM by_both
)
INSERT INTO sweep_queue (connection_id, organization_id, host, place, batch)
SELECT id, organization_id, host, place, place / @batch_size::integer FROM placed;

-- name: DeferToSecondPass :exec
-- Takes the queued connections of a slow host or organization out of their batches.
UPDATE sweep_queue SET batch = NULL WHERE connection_id IN (
    SELECT q.connection_id FROM sweep_queue q
    WHERE (q.host = @host OR q.organization_id = @organization_id) AND q.batch IS NOT NULL AND NOT q.second_pass FOR UPDATE SKIP LOCKED);

-- name: BeginSecondPass :execrows
-- Puts whatever is still in the queue into new batches.
UPDATE sweep_queue q SET second_pass = true, batch = rest.place / @batch_size::integer
FROM (SELECT connection_id, row_number() OVER (ORDER BY place) - 1 AS place FROM sweep_queue) rest
WHERE rest.connection_id = q.connection_id;

-- name: SweepBatch :many
SELECT * FROM sweep_queue WHERE batch = @batch::integer ORDER BY place;

-- name: MarkSwept :exec
WITH done AS (DELETE FROM sweep_queue WHERE sweep_queue.connection_id = @connection_id)
INSERT INTO health (connection_id, swept_at) SELECT c.id, now() FROM connections c WHERE c.id = @connection_id FOR KEY SHARE
ON CONFLICT (connection_id) DO UPDATE SET swept_at = now();

-- name: RecordAnswer :exec
INSERT INTO health (connection_id, answered_at) VALUES (@connection_id, now())
ON CONFLICT (connection_id) DO UPDATE SET answered_at = now(), strikes = 0;

-- name: RecordStrike :one
-- Counts a failed probe, and returns no row if the failure does not count. It does not count if the server has answered
-- another probe since this probe began. Nor does it confirm a failure from only a moment before, since a call and its
-- probes all meet the same brief fault.
INSERT INTO health AS h (connection_id, strikes, struck_at) VALUES (@connection_id, 1, now())
ON CONFLICT (connection_id) DO UPDATE SET strikes = h.strikes + 1, struck_at = now()
WHERE h.answered_at > now() - sqlc.arg(took)::interval IS NOT TRUE AND (h.strikes <> 1 OR h.struck_at <= now() - sqlc.arg(took)::interval - sqlc.arg(pause)::interval)
RETURNING strikes;

-- name: ForgetStrikes :exec
UPDATE health SET strikes = 0 WHERE connection_id = @connection_id;

-- name: HasUnconfirmedFailure :one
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
-- Connections that are down come first, then those that need attention for another reason.
SELECT c.id FROM connections c LEFT JOIN outages o ON o.connection_id = c.id AND o.ended_at IS NULL
WHERE c.organization_id = @organization_id AND c.owner_id IS NULL
  AND (sqlc.narg(principals)::uuid[] IS NULL OR c.shared_with IS NULL OR (c.shared_with || c.created_by) && sqlc.narg(principals)::uuid[])
ORDER BY o.id IS NULL, NOT (c.is_enabled AND (c.last_status IS DISTINCT FROM 'ok' OR c.challenged)), c.name LIMIT @page_size OFFSET @skip;
