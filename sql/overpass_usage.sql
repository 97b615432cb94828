-- name: ClaimOverpass :one
-- Returns no row while this deployment has another request at the server. The counts include the new request.
INSERT INTO overpass_usage AS u (host, day, requests, bytes, busy_until) VALUES (@host, date_trunc('day', now(), 'UTC'), 1, 0, now() + @lease::interval)
ON CONFLICT (host) DO UPDATE SET
    day = excluded.day, busy_until = excluded.busy_until,
    requests = CASE WHEN u.day = excluded.day THEN u.requests + 1 ELSE 1 END, bytes = CASE WHEN u.day = excluded.day THEN u.bytes ELSE 0 END
WHERE u.busy_until <= now()
RETURNING requests, bytes;

-- name: OccupyOverpass :exec
UPDATE overpass_usage SET busy_until = now() + @pause::interval, bytes = bytes + @received::bigint WHERE host = @host;
