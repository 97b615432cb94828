-- name: CreateResearchLeads :copyfrom
INSERT INTO research_leads (id, organization_id, job_id, scope_id, identity_hash, alias_hash, record) VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: KnownResearchLeads :many
SELECT identity_hash, alias_hash FROM research_leads
WHERE scope_id = @scope_id AND (identity_hash = ANY (@hashes::bytea[]) OR alias_hash = ANY (@hashes::bytea[]));

-- name: KnowsAnyResearchLead :one
SELECT EXISTS (SELECT FROM research_leads WHERE scope_id = @scope_id);

-- name: ResearchLeadsOfJob :many
SELECT * FROM research_leads WHERE job_id = @job_id AND record IS NOT NULL ORDER BY id;

-- name: ResearchLeadsOfPipeline :many
SELECT * FROM research_leads
WHERE scope_id = @pipeline_id AND record IS NOT NULL AND (feedback <> '') = @excluded::boolean AND id < @before ORDER BY id DESC LIMIT @page_size;

-- name: GiveLeadFeedback :one
UPDATE research_leads SET feedback = @feedback, note = @note WHERE id = @id AND scope_id = @pipeline_id AND record IS NOT NULL RETURNING *;

-- name: ForgetOldResearchLeads :one
-- A pipeline keeps the hashes of its leads, so that it does not deliver them again.
WITH old AS (
    SELECT l.id, EXISTS (SELECT FROM research_pipelines p WHERE p.id = l.scope_id) AS remembered
    FROM research_leads l WHERE l.record IS NOT NULL AND l.id < @first_kept ORDER BY l.id LIMIT @batch),
emptied AS (UPDATE research_leads SET record = NULL, note = '' WHERE id IN (SELECT id FROM old WHERE remembered)),
deleted AS (DELETE FROM research_leads WHERE id IN (SELECT id FROM old WHERE NOT remembered))
SELECT count(*) FROM old;
