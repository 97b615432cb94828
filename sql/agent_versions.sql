-- name: CreateAgentVersion :exec
INSERT INTO agent_versions (agent_id, version, spec, published_by) VALUES ($1, $2, $3, $4);

-- name: AgentVersion :one
SELECT * FROM agent_versions WHERE agent_id = @agent_id AND version = @version;

-- name: ListAgentVersions :many
SELECT * FROM agent_versions WHERE agent_id = @agent_id ORDER BY version DESC LIMIT @page_size OFFSET @skip;
