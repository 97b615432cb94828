-- name: CreateReservation :exec
INSERT INTO reservations (id, organization_id, agent_id, run_id, day, amount, leased_until)
VALUES (@id, @organization_id, @agent_id, nullif(@run_id::uuid, '00000000-0000-0000-0000-000000000000'), @day, @amount, clock_timestamp() + @lease::interval);

-- name: RenewReservation :execrows
UPDATE reservations SET leased_until = clock_timestamp() + @lease::interval WHERE id = @id;

-- name: DeleteReservation :one
DELETE FROM reservations WHERE id = @id RETURNING day;

-- name: ReservedBetween :one
-- A reservation whose lease has run out is unconfirmed: its process was lost, and its real cost is not known.
SELECT coalesce(sum(amount) FILTER (WHERE leased_until > now()), 0)::bigint AS reserved,
    coalesce(sum(amount) FILTER (WHERE leased_until <= now()), 0)::bigint AS unconfirmed
FROM reservations
WHERE organization_id = @organization_id AND day >= @since AND day < @until
  AND (sqlc.narg(among)::uuid[] IS NULL OR agent_id = ANY (sqlc.narg(among)::uuid[]));
