-- name: SaveResearchJob :exec
INSERT INTO research_jobs (
    id, organization_id, user_id, starter_kind, starter_id, request_id, request_hash, kind, pipeline_id, criteria, quote, max_credits,
    reserved, charged, status, stop_reason, detail, pages, next_cursor, delivered, duplicates, filtered, held_out, billed, failures,
    doubted_call_id, created_at, ended_at, claimed_until)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29)
ON CONFLICT (id) DO UPDATE SET
    charged = excluded.charged, status = excluded.status, stop_reason = excluded.stop_reason, detail = excluded.detail,
    pages = excluded.pages, next_cursor = excluded.next_cursor, delivered = excluded.delivered, duplicates = excluded.duplicates,
    filtered = excluded.filtered, held_out = excluded.held_out, billed = excluded.billed, failures = excluded.failures,
    doubted_call_id = excluded.doubted_call_id, ended_at = excluded.ended_at;

-- name: ResearchJob :one
SELECT * FROM research_jobs WHERE id = @id;

-- name: LockResearchJob :one
SELECT * FROM research_jobs WHERE id = @id FOR UPDATE;

-- name: ResearchJobByRequest :one
SELECT * FROM research_jobs WHERE organization_id = @organization_id AND user_id = @user_id AND request_id = @request_id;

-- name: ClaimResearchJob :one
-- It returns no row if the job has ended, or another attempt has the lease.
UPDATE research_jobs SET status = 'RUNNING', claimed_until = now() + @lease::interval
WHERE id = @id AND ended_at IS NULL AND (claimed_until IS NULL OR claimed_until <= now())
RETURNING *;

-- name: SetResearchJobLease :exec
UPDATE research_jobs SET claimed_until = now() + @lease::interval WHERE id = @id;

-- name: ListResearchJobs :many
SELECT * FROM research_jobs
WHERE organization_id = @organization_id AND user_id = @user_id AND id < @before
  AND (sqlc.narg(pipeline_id)::uuid IS NULL OR pipeline_id = sqlc.narg(pipeline_id)) AND (kind = @kind OR @kind = '')
ORDER BY id DESC LIMIT @page_size;

-- name: OpenResearchJobsOf :many
SELECT id FROM research_jobs WHERE organization_id = @organization_id AND user_id = @user_id AND charged IS NULL AND ended_at IS NULL ORDER BY id;

-- name: OpenResearchJobOfPipeline :one
SELECT id, kind FROM research_jobs WHERE pipeline_id = @pipeline_id::uuid AND ended_at IS NULL;

-- name: OpenResearchJobs :many
-- Lists the open jobs, and the ended jobs with a hold that does not wait for a person to settle a call.
SELECT j.id FROM research_jobs j
WHERE j.charged IS NULL AND j.id > @after
  AND NOT EXISTS (SELECT FROM calls c WHERE c.id = j.doubted_call_id AND c.status = 'outcome_unknown')
ORDER BY j.id LIMIT @most;

-- name: EndOpenResearchJobs :many
-- This is a step of a restore.
-- Each job's workflow then settles its credits, unless a vendor's call is in doubt.
UPDATE research_jobs j SET
    status = CASE WHEN j.delivered > 0 THEN 'PARTIAL' ELSE 'FAILED' END, stop_reason = 'restored', detail = @detail, ended_at = now(),
    doubted_call_id = (SELECT c.id FROM calls c WHERE c.durable AND c.caller_id = j.id AND c.status = 'outcome_unknown' LIMIT 1)
WHERE j.ended_at IS NULL RETURNING j.id;

-- name: DeleteOldResearchJobs :execrows
-- A job stays while its credits are held, and for as long as a retry or its pipeline's monthly limit could need it.
-- The hashes of the candidates that the job paid for are deleted with it, unless a pipeline needs them.
WITH gone AS (
    SELECT old.id FROM research_jobs old
    WHERE old.id < @first_kept AND old.ended_at < least(@before::timestamptz, now() - interval '31 days') AND old.charged IS NOT NULL
    ORDER BY old.id LIMIT @batch),
forgotten AS (
    DELETE FROM research_leads l WHERE l.job_id IN (SELECT id FROM gone) AND l.record IS NULL
        AND NOT EXISTS (SELECT FROM research_pipelines p WHERE p.id = l.scope_id))
DELETE FROM research_jobs WHERE id IN (SELECT id FROM gone);
