-- name: CreateCallWaiter :exec
-- The caller is back, so its requests that lost their connection are forgotten.
WITH lost AS (DELETE FROM call_waiters w WHERE w.call_id = @call_id AND w.waits_until <= now())
INSERT INTO call_waiters (id, call_id, request_key, waits_until)
VALUES (@id, @call_id, @request_key, now() + @wait::interval);

-- name: DeleteCallWaiter :exec
DELETE FROM call_waiters WHERE id = @id;

-- name: MarkCallWaiterLost :exec
UPDATE call_waiters SET waits_until = now() WHERE id = @id;

-- name: CallsOfRequest :many
SELECT DISTINCT call_id FROM call_waiters WHERE request_key = @request_key AND waits_until > now() - @grace::interval;

-- name: RecordCancelledRequest :exec
INSERT INTO cancelled_requests (request_key) VALUES (@request_key)
ON CONFLICT (request_key) DO UPDATE SET cancelled_at = now();

-- name: WasRequestCancelled :one
-- A client may use a request's id again, so a cancellation counts only if it came after the request.
SELECT EXISTS (SELECT FROM cancelled_requests WHERE request_key = @request_key AND cancelled_at >= now() - @request_age::interval);

-- name: CallsNobodyWaitsFor :many
SELECT call_id, max(waits_until)::timestamptz AS since FROM call_waiters
WHERE call_id = ANY (@call_ids::uuid[])
GROUP BY call_id HAVING max(waits_until) <= now();

-- name: DeleteOldCallWaiters :exec
WITH cancellations AS (DELETE FROM cancelled_requests WHERE cancelled_at < now() - interval '10 minutes')
DELETE FROM call_waiters w USING calls c WHERE c.id = w.call_id AND c.ended_at IS NOT NULL;
