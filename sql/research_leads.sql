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
