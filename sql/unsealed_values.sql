-- name: NextUnsealedValues :many
SELECT * FROM unsealed_values WHERE (field, row_id) > (@after_field::text, @after_row::uuid) ORDER BY field, row_id LIMIT @batch_size;

-- name: DeleteUnsealedValue :exec
DELETE FROM unsealed_values WHERE field = @field AND row_id = @row_id;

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

-- name: SetCallArgumentsHash :exec
UPDATE calls SET arguments_hash = @digest WHERE id = @id;

-- name: SetCallRequestHash :exec
UPDATE calls SET request_hash = @digest WHERE id = @id;

-- name: SetRunRequestHash :exec
UPDATE runs SET request_hash = @digest WHERE id = @id;
