-- name: RecordAuthorityChanges :exec
-- The order keeps two transactions with the same subjects from a deadlock.
INSERT INTO authority_changes (subject, transaction_id)
SELECT DISTINCT subject, pg_current_xact_id() FROM unnest(@subjects::uuid[]) AS subject ORDER BY subject
ON CONFLICT (subject) DO UPDATE SET transaction_id = excluded.transaction_id;

-- name: AuthorityChanges :one
-- Lists the subjects of the changes that an earlier snapshot did not see, in whatever order they were committed, and
-- gives the snapshot to ask with next time. The upper bound leaves out rows that were restored from a Postgres whose
-- transaction ids were higher. went_back is set if this Postgres is behind the one that gave the earlier snapshot.
SELECT
    pg_current_snapshot()::text AS snapshot,
    (pg_snapshot_xmax(pg_current_snapshot()) < pg_snapshot_xmax(sqlc.arg(earlier)::text::pg_snapshot))::boolean AS went_back,
    ARRAY(
        SELECT subject FROM authority_changes
        WHERE transaction_id >= pg_snapshot_xmin(sqlc.arg(earlier)::text::pg_snapshot)
          AND transaction_id < pg_snapshot_xmax(pg_current_snapshot())
          AND NOT pg_visible_in_snapshot(transaction_id, sqlc.arg(earlier)::text::pg_snapshot)
    )::uuid[] AS subjects;

-- name: CurrentSnapshot :one
SELECT pg_current_snapshot()::text;

-- name: OrganizationsOfPeople :many
SELECT DISTINCT organization_id FROM memberships WHERE user_id = ANY (@people::uuid[]);
