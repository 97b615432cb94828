-- name: CreateSync :one
INSERT INTO registry_syncs (id, status, origin, since, newest) VALUES (@id, 'running', @origin, sqlc.narg(since), sqlc.narg(newest)) RETURNING *;

-- name: SyncByID :one
SELECT * FROM registry_syncs WHERE id = @id;

-- name: LockOpenSync :one
SELECT * FROM registry_syncs WHERE id = @id AND status = 'running' FOR UPDATE;

-- name: LatestSync :one
SELECT * FROM registry_syncs ORDER BY status = 'running' DESC, id DESC LIMIT 1;

-- name: SyncToBuildOn :one
-- Returns the last sync that succeeded, if this registry has had a recent full sync, and the mirror has taken records
-- from no other origin since then.
SELECT s.* FROM registry_syncs s, (
    SELECT id FROM registry_syncs w
    WHERE w.status = 'succeeded' AND w.since IS NULL AND w.origin = @origin AND w.started_at > now() - @walk_every::interval
    ORDER BY id DESC LIMIT 1) walk
WHERE s.status = 'succeeded' AND NOT EXISTS (SELECT FROM registry_syncs other WHERE other.id > walk.id AND other.origin <> @origin AND other.pages > 0)
ORDER BY s.id DESC LIMIT 1;

-- name: SaveSync :exec
UPDATE registry_syncs SET
    status = @status, newest = @newest, next_cursor = @next_cursor, pages = @pages, records = @records, kept = @kept, skipped = @skipped,
    superseded = @superseded, withdrawn = @withdrawn, without_remote = @without_remote, skips = @skips,
    removed = @removed, error = @error, ended_at = CASE WHEN @status <> 'running' THEN now() END
WHERE id = @id;

-- name: PreviousSyncFailed :one
SELECT coalesce((SELECT status = 'failed' FROM registry_syncs WHERE id < @id ORDER BY id DESC LIMIT 1), false)::boolean;

-- name: LeaseSyncToCommand :exec
UPDATE registry_syncs SET command_until = now() + @lease::interval WHERE id = @id;

-- name: OpenSyncs :many
-- Leaves out a sync that a command is running.
SELECT id FROM registry_syncs WHERE status = 'running' AND command_until < now() AND id > @after ORDER BY id LIMIT @page_size;

-- name: DeleteOldSyncs :exec
DELETE FROM registry_syncs WHERE ended_at < now() - interval '30 days' AND id <> (SELECT latest.id FROM registry_syncs latest ORDER BY latest.id DESC LIMIT 1);
