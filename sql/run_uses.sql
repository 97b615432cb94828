-- name: CreateUses :exec
INSERT INTO run_uses (run_id, step, position) SELECT sqlc.arg(run_id), sqlc.arg(step), generate_series(1, sqlc.arg(uses)::bigint) - 1;

-- name: Uses :many
SELECT sqlc.embed(u), coalesce(c.status, '') AS call_status
FROM run_uses u LEFT JOIN calls c ON c.id = u.call_id
WHERE u.run_id = @run_id AND u.step BETWEEN @first AND @last ORDER BY u.step, u.position;

-- name: SetUse :exec
UPDATE run_uses SET call_id = @call_id, awaits = @awaits, link = @link, outcome = @outcome, result = @result,
    ended_at = CASE WHEN @outcome <> '' THEN now() END
WHERE run_id = @run_id AND step = @step AND position = @position AND ended_at IS NULL;

-- name: LinkUsesToCalls :exec
-- Gives each open use of a run the call that was made for it. The call's idempotency key is the use's place in the run.
UPDATE run_uses u SET call_id = c.id FROM runs r, calls c
WHERE r.id = @run_id AND u.run_id = r.id AND u.step = r.steps AND u.call_id IS NULL AND u.ended_at IS NULL
  AND c.organization_id = r.organization_id AND c.caller_id = r.id AND c.idempotency_key = u.step || '.' || u.position;

-- name: FirstUnknownStep :one
-- Returns the first step with a call whose outcome is unknown, or zero if there is none.
SELECT coalesce(min(step), 0)::integer FROM run_uses WHERE run_id = @run_id AND outcome = 'outcome_unknown';

-- name: AwaitedAccounts :many
SELECT DISTINCT awaits, link FROM run_uses WHERE run_id = @run_id AND awaits <> '' ORDER BY awaits;

-- name: StopAwaiting :execrows
-- Ends a run's wait for an account on a service. An empty service ends the waits for every service.
UPDATE run_uses SET awaits = '' WHERE run_id = @run_id AND awaits <> '' AND @service::text IN ('', awaits);

-- name: RunsAwaiting :many
-- Returns the runs that wait for the owner of a connection to connect an account on that connection's service.
SELECT DISTINCT r.id, r.steps FROM connections n
JOIN run_uses u ON u.awaits = n.catalog_key AND u.awaits <> ''
JOIN runs r ON r.id = u.run_id
JOIN conversations c ON c.id = r.conversation_id AND c.user_id = n.owner_id
WHERE n.id = @connection_id ORDER BY r.id;
