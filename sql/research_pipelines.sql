-- name: SaveResearchPipeline :exec
INSERT INTO research_pipelines (
    id, organization_id, user_id, name, policy, cron, zone, every, max_credits_per_run, max_credits_per_month, revision, status,
    approved_at, error, next_run_at, created_at, schedule_failed)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
ON CONFLICT (id) DO UPDATE SET
    name = excluded.name, policy = excluded.policy, cron = excluded.cron, zone = excluded.zone, every = excluded.every,
    max_credits_per_run = excluded.max_credits_per_run, max_credits_per_month = excluded.max_credits_per_month,
    revision = excluded.revision, status = excluded.status, approved_at = excluded.approved_at, error = excluded.error,
    next_run_at = excluded.next_run_at;

-- name: ResearchPipeline :one
SELECT * FROM research_pipelines WHERE id = @id;

-- name: LockResearchPipeline :one
SELECT * FROM research_pipelines WHERE id = @id FOR UPDATE;

-- name: LockResearchPipelinesOf :many
SELECT id FROM research_pipelines WHERE organization_id = @organization_id AND user_id = @user_id ORDER BY id FOR UPDATE;

-- name: ListResearchPipelines :many
SELECT sqlc.embed(p),
    (SELECT count(*) FROM research_leads l WHERE l.scope_id = p.id AND l.feedback = '' AND l.record IS NOT NULL) AS leads,
    (SELECT coalesce(sum(coalesce(j.charged, j.reserved)), 0) FROM research_jobs j
        WHERE j.pipeline_id = p.id AND j.kind = 'scheduled' AND j.created_at >= date_trunc('month', now(), 'UTC'))::bigint AS used
FROM research_pipelines p
WHERE p.organization_id = @organization_id AND p.user_id = @user_id AND (sqlc.narg(only_id)::uuid IS NULL OR p.id = sqlc.narg(only_id))
ORDER BY lower(p.name), p.id;

-- name: CountResearchPipelines :one
SELECT count(*) FROM research_pipelines WHERE organization_id = @organization_id AND user_id = @user_id;

-- name: PipelinesToSchedule :many
-- Lists the pipelines whose Temporal Schedule could not be set, or is taken to be lost because it has not fired.
SELECT id FROM research_pipelines WHERE (schedule_failed OR next_run_at < now() - interval '5 minutes') AND id > @after
ORDER BY id LIMIT @most;

-- name: SetPipelineScheduleFailed :exec
UPDATE research_pipelines SET schedule_failed = @failed WHERE id = @id AND schedule_failed <> @failed;

-- name: DeleteResearchPipeline :exec
-- Leads without a record are deleted too, since they were kept only for the pipeline to recognize.
WITH forgotten AS (DELETE FROM research_leads WHERE scope_id = @id AND record IS NULL)
DELETE FROM research_pipelines p WHERE p.id = @id;

-- name: PauseActivePipelines :execrows
-- This is a step of a restore.
UPDATE research_pipelines SET status = 'paused', approved_at = NULL, next_run_at = NULL WHERE status = 'active';
