-- name: Backlog :one
-- What a working deployment would have dealt with, and what waits for a person.
SELECT
    (SELECT count(*) FROM calls WHERE ended_at IS NULL AND due_at < now() - interval '5 minutes') AS overdue_calls,
    (SELECT count(*) FROM deliveries WHERE claimed_until < now() - interval '15 minutes') AS overdue_deliveries,
    (SELECT count(*) FROM routines WHERE next_run_at < now() - interval '10 minutes') AS late_routines,
    (SELECT count(*) FROM calls WHERE status = 'outcome_unknown') AS unknown_calls,
    (SELECT count(*) FROM outages WHERE ended_at IS NULL) AS outages,
    (SELECT count(*) FROM connections WHERE is_enabled AND last_status = 'needs_authorization') AS signed_out;
