-- name: SaveResearchSource :exec
INSERT INTO research_sources (
    id, organization_id, source, enabled, api_key, connection_id, tool, map_arguments, map_records, map_record, map_next,
    page_size, credits_per_record, minimum_credits, credits_per_candidate, candidates_per_result, sealed_base_url)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
ON CONFLICT (id) DO UPDATE SET
    enabled = excluded.enabled, sealed_base_url = excluded.sealed_base_url, api_key = excluded.api_key, connection_id = excluded.connection_id,
    tool = excluded.tool, map_arguments = excluded.map_arguments, map_records = excluded.map_records, map_record = excluded.map_record,
    map_next = excluded.map_next, page_size = excluded.page_size, credits_per_record = excluded.credits_per_record,
    minimum_credits = excluded.minimum_credits, credits_per_candidate = excluded.credits_per_candidate,
    candidates_per_result = excluded.candidates_per_result;

-- name: ResearchSources :many
SELECT * FROM research_sources WHERE organization_id = @organization_id;

-- name: DeleteResearchSource :exec
DELETE FROM research_sources WHERE organization_id = @organization_id AND source = @source;
