-- name: CreateEmbeddings :exec
INSERT INTO embeddings (passage_id, base_id, signs, vector)
SELECT unnest(@passages::bigint[]), @base_id::uuid, unnest(@signs::varbit[]), unnest(@vectors::bytea[]);

-- name: DeleteEmbeddings :exec
DELETE FROM embeddings WHERE base_id = @base_id;

-- name: NearestEmbeddings :many
-- Only the signs are sorted, so that only the nearest vectors are read.
SELECT e.passage_id, e.vector FROM embeddings e WHERE e.passage_id = ANY (ARRAY(
    SELECT near.passage_id FROM embeddings near
    WHERE near.base_id = ANY (@bases::uuid[]) AND length(near.signs) = length(@signs::varbit)
    ORDER BY bit_count(near.signs # @signs::varbit) LIMIT @most));
