-- name: SaveMaterial :exec
INSERT INTO materials (
    id, organization_id, kind, created_by, shared_with, name, folded_name, description, body, front_matter, mode, embedding_model_id, default_agent_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
ON CONFLICT (id) DO UPDATE SET
    name = excluded.name, folded_name = excluded.folded_name, description = excluded.description, body = excluded.body, mode = excluded.mode,
    embedding_model_id = excluded.embedding_model_id, default_agent_id = excluded.default_agent_id, revision = materials.revision + 1, updated_at = now();

-- name: Material :one
SELECT * FROM materials WHERE organization_id = @organization_id AND kind = @kind AND id = @id;

-- name: MaterialByName :one
SELECT * FROM materials WHERE organization_id = @organization_id AND kind = @kind AND folded_name = @folded_name;

-- name: LockMaterial :exec
SELECT FROM materials WHERE organization_id = @organization_id AND id = @id FOR NO KEY UPDATE;

-- name: HoldEmbeddingModel :one
SELECT embedding_model_id FROM materials WHERE id = @id FOR SHARE;

-- name: ListMaterials :many
SELECT m.id, m.name, m.description, m.mode, m.embedding_model_id, m.shared_with, m.created_by, m.revision, m.created_at, m.updated_at,
    (SELECT count(*) FROM documents d WHERE d.base_id = m.id) AS documents
FROM materials m
WHERE m.organization_id = @organization_id AND m.kind = @kind
  AND (sqlc.narg(principals)::uuid[] IS NULL OR m.shared_with IS NULL OR (m.shared_with || m.created_by) && sqlc.narg(principals)::uuid[])
ORDER BY m.folded_name, m.id LIMIT @page_size OFFSET @skip;

-- name: CountMaterials :one
SELECT count(*) FROM materials
WHERE organization_id = @organization_id AND kind = @kind
  AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[]);

-- name: MaterialsAmong :many
-- Leaves out the bodies that a model reads on demand.
SELECT id, kind, name, folded_name, description, mode, embedding_model_id, shared_with, created_by,
    (CASE WHEN mode = 'inject' OR kind = 'project' THEN body ELSE '' END)::text AS body
FROM materials WHERE organization_id = @organization_id AND id = ANY (@ids::uuid[]) ORDER BY folded_name;

-- name: VisibleBases :many
SELECT id, name, embedding_model_id FROM materials
WHERE organization_id = @organization_id AND kind = 'collection'
  AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[]);

-- name: ProjectsBy :many
SELECT * FROM materials WHERE organization_id = @organization_id AND kind = 'project' AND created_by = @created_by ORDER BY id;

-- name: AgentsBinding :many
SELECT a.id, a.shared_with, a.created_by, (a.draft ->> 'name')::text AS name
FROM agents a LEFT JOIN agent_versions v ON v.agent_id = a.id AND v.version = a.published_version
WHERE a.organization_id = @organization_id AND (a.draft @> @binding::jsonb OR v.spec @> @binding::jsonb)
ORDER BY name, a.id;

-- name: ShareMaterial :exec
UPDATE materials SET shared_with = @shared_with WHERE id = @id;

-- name: UnshareMaterials :exec
UPDATE materials SET shared_with = array_remove(shared_with, @member::uuid)
WHERE organization_id = @organization_id AND @member::uuid = ANY (shared_with);

-- name: DeleteMaterial :exec
DELETE FROM materials WHERE id = @id;

-- name: SeesSources :one
SELECT sees_sources(@sources::uuid[], @principals::uuid[])::boolean;
