-- name: SaveModel :one
INSERT INTO models (id, organization_id, name, provider, model, sealed_base_url, api_key, input_price, output_price, max_output_tokens, kind)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (id) DO UPDATE SET
    name = excluded.name, provider = excluded.provider, model = excluded.model, sealed_base_url = excluded.sealed_base_url, api_key = excluded.api_key,
    input_price = excluded.input_price, output_price = excluded.output_price, max_output_tokens = excluded.max_output_tokens
RETURNING *;

-- name: Model :one
SELECT * FROM models WHERE organization_id = @organization_id AND id = @id;

-- name: LockModel :one
SELECT * FROM models WHERE organization_id = @organization_id AND id = @id FOR UPDATE;

-- name: ListModels :many
SELECT * FROM models WHERE organization_id = @organization_id ORDER BY lower(name) LIMIT @page_size OFFSET @skip;

-- name: EmbeddingModels :many
SELECT id, name, model FROM models WHERE organization_id = @organization_id AND kind = 'embedding' ORDER BY lower(name);

-- name: CountModels :one
SELECT count(*) FROM models WHERE organization_id = @organization_id;

-- name: DeleteModel :one
DELETE FROM models WHERE organization_id = @organization_id AND id = @id RETURNING name;
