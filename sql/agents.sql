-- name: CreateAgent :execrows
-- Inserts no row if the slug is taken.
INSERT INTO agents (id, organization_id, created_by, slug, draft) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (slug) DO NOTHING;

-- name: Agent :one
SELECT sqlc.embed(a), v.spec AS published
FROM agents a LEFT JOIN agent_versions v ON v.agent_id = a.id AND v.version = a.published_version
WHERE a.organization_id = @organization_id AND a.id = @id;

-- name: AgentIDBySlug :one
SELECT id FROM agents WHERE organization_id = @organization_id AND slug = @slug;

-- name: LockAgent :exec
SELECT FROM agents WHERE organization_id = @organization_id AND id = @id FOR NO KEY UPDATE;

-- name: ListAgents :many
-- A null among or principals means no limit: among holds the agents that a key is limited to, and principals the ids
-- through which an agent may be shared with the reader.
SELECT sqlc.embed(a), v.spec AS published
FROM agents a LEFT JOIN agent_versions v ON v.agent_id = a.id AND v.version = a.published_version
WHERE a.organization_id = @organization_id AND (sqlc.narg(among)::uuid[] IS NULL OR a.id = ANY (sqlc.narg(among)::uuid[]))
  AND (sqlc.narg(principals)::uuid[] IS NULL OR a.shared_with IS NULL OR (a.shared_with || a.created_by) && sqlc.narg(principals)::uuid[])
ORDER BY lower(a.draft ->> 'name'), a.id LIMIT @page_size OFFSET @skip;

-- name: CountAgents :one
SELECT count(*) FROM agents
WHERE organization_id = @organization_id AND (sqlc.narg(among)::uuid[] IS NULL OR id = ANY (sqlc.narg(among)::uuid[]))
  AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[]);

-- name: CountPublishedAgents :one
SELECT count(*) FROM agents
WHERE organization_id = @organization_id AND published_version IS NOT NULL AND (sqlc.narg(among)::uuid[] IS NULL OR id = ANY (sqlc.narg(among)::uuid[]))
  AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[]);

-- name: SaveDraft :exec
UPDATE agents SET draft = @draft, draft_revision = draft_revision + 1, updated_at = now() WHERE id = @id;

-- name: SetPublishedVersion :exec
UPDATE agents SET published_version = @version::integer, updated_at = now() WHERE id = @id;

-- name: ShareAgent :exec
UPDATE agents SET shared_with = @shared_with WHERE id = @id;

-- name: UnshareAgents :exec
UPDATE agents SET shared_with = array_remove(shared_with, @member::uuid)
WHERE organization_id = @organization_id AND @member::uuid = ANY (shared_with);

-- name: DeleteAgent :exec
DELETE FROM agents WHERE id = @id;

-- name: AgentsUsing :many
-- Returns a row for each pair of a connection and an agent whose draft or published version binds it. A personal
-- connection is bound through its service. The join is on what each binding names, because trying every agent against
-- every connection would take time in proportion to their product.
SELECT
    c.id AS connection_id, a.id AS agent_id, a.shared_with, a.created_by,
    (a.draft ->> 'name')::text AS name,
    bool_or(b.published)::boolean AS published,
    bool_or(b.published AND (b.binding @> '{"approval": "none"}' OR b.binding @> '{"rules": [{"then": "allow"}]}'))::boolean AS ungated
FROM agents a
LEFT JOIN agent_versions v ON v.agent_id = a.id AND v.version = a.published_version
CROSS JOIN LATERAL (
    SELECT false AS published, jsonb_path_query(a.draft, '$.mcp_servers[*]') AS binding
    UNION ALL SELECT true, jsonb_path_query(v.spec, '$.mcp_servers[*]')
) b
JOIN connections c ON c.id = ANY (@connections::uuid[])
    AND CASE WHEN c.owner_id IS NULL THEN c.id::text ELSE c.catalog_key END = coalesce(b.binding ->> 'connection_id', b.binding ->> 'catalog_key')
WHERE a.organization_id = @organization_id
GROUP BY c.id, a.id
ORDER BY name, a.id;
