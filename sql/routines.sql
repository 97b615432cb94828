-- name: SaveRoutine :exec
INSERT INTO routines (
    id, organization_id, agent_id, name, prompt, cron, zone, every_seconds, anchored_at, user_id, creator_kind, creator_id, creator,
    status, error, revision, next_run_at, last_firing, last_run_id, connection_id, consented_generation, consented_version, report,
    last_report, created_at, schedule_failed)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26)
ON CONFLICT (id) DO UPDATE SET
    name = excluded.name, prompt = excluded.prompt, cron = excluded.cron, zone = excluded.zone, every_seconds = excluded.every_seconds,
    anchored_at = excluded.anchored_at, user_id = excluded.user_id, creator_kind = excluded.creator_kind, creator_id = excluded.creator_id,
    creator = excluded.creator, status = excluded.status, error = excluded.error, revision = excluded.revision,
    next_run_at = excluded.next_run_at, last_firing = excluded.last_firing, last_run_id = excluded.last_run_id,
    consented_generation = excluded.consented_generation, consented_version = excluded.consented_version,
    report = excluded.report, last_report = excluded.last_report;

-- name: Routine :one
SELECT * FROM routines WHERE id = @id;

-- name: LockRoutine :one
SELECT * FROM routines WHERE id = @id FOR UPDATE;

-- name: ListRoutines :many
-- With an owner, returns that owner's watches. Without an owner, returns the routines of the agents that the reader sees.
SELECT sqlc.embed(r), (a.draft ->> 'name')::text AS agent_name
FROM routines r JOIN agents a ON a.id = r.agent_id
WHERE r.organization_id = @organization_id AND (sqlc.narg(among)::uuid[] IS NULL OR a.id = ANY (sqlc.narg(among)::uuid[]))
  AND (sqlc.narg(only_id)::uuid IS NULL OR r.id = sqlc.narg(only_id))
  AND CASE WHEN sqlc.narg(owner_id)::uuid IS NOT NULL THEN r.connection_id IS NOT NULL AND r.user_id = sqlc.narg(owner_id)
      ELSE r.connection_id IS NULL AND (sqlc.narg(principals)::uuid[] IS NULL OR a.shared_with IS NULL OR (a.shared_with || a.created_by) && sqlc.narg(principals)::uuid[]) END
ORDER BY lower(r.name), r.id;

-- name: CountRoutines :one
SELECT count(*) FROM routines WHERE organization_id = @organization_id;

-- name: LiveRoutines :many
SELECT * FROM routines WHERE organization_id = @organization_id AND status IN ('active', 'paused');

-- name: OrganizationsWithRoutines :many
SELECT DISTINCT organization_id FROM routines WHERE next_run_at IS NOT NULL;

-- name: RoutinesToSchedule :many
-- Lists the routines whose Temporal Schedule could not be set, or is taken to be lost because it has not fired.
SELECT id FROM routines WHERE (schedule_failed OR next_run_at < now() - interval '5 minutes') AND id > @after
ORDER BY id LIMIT @most;

-- name: SetRoutineScheduleFailed :exec
UPDATE routines SET schedule_failed = @failed WHERE id = @id AND schedule_failed <> @failed;

-- name: DeleteRoutine :exec
DELETE FROM routines WHERE id = @id;

-- name: DeleteWatchesOf :many
DELETE FROM routines WHERE organization_id = @organization_id AND user_id = @user_id AND connection_id IS NOT NULL RETURNING id;

-- name: PauseActiveRoutines :execrows
-- Pauses every active routine and watch, as a step of a restore.
UPDATE routines SET status = 'paused', next_run_at = NULL WHERE status = 'active';
