-- name: TakeUnsealedValues :many
DELETE FROM unsealed_values
WHERE (field, row_id) IN (SELECT field, row_id FROM unsealed_values ORDER BY field, row_id LIMIT @batch_size)
RETURNING *;

-- name: CountUnsealedValues :one
SELECT count(*) FROM unsealed_values;

-- name: SealConnectionURL :exec
UPDATE connections SET sealed_url = @sealed, masked_url = @masked WHERE id = @id;

-- name: SealResourceMetadata :exec
UPDATE connections SET sealed_resource_metadata = @sealed WHERE id = @id;

-- name: SealServiceURL :exec
UPDATE catalog_entries SET sealed_url = @sealed, url = @masked WHERE id = @id;

-- name: SealClientURL :exec
UPDATE oauth_clients SET sealed_server_url = @sealed WHERE id = @id;

-- name: SealModelURL :exec
UPDATE models SET sealed_base_url = @sealed WHERE id = @id;

-- name: SealResearchSourceURL :exec
UPDATE research_sources SET sealed_base_url = @sealed WHERE id = @id;

-- name: SealCallNote :exec
UPDATE calls SET sealed_note = @sealed WHERE id = @id;
