-- name: CreatePassages :exec
INSERT INTO passages (document_id, base_id, position, page, first_line, last_line, heading, content, words)
SELECT @document_id::uuid, @base_id::uuid, p.position, p.page, p.first_line, p.last_line, p.heading, p.content,
    setweight(to_tsvector('passage', p.title_words), 'C') || to_tsvector('passage', p.words) || array_to_tsvector(ARRAY[(@base_id::uuid)::text])
FROM (SELECT
    unnest(@positions::integer[]) AS position, unnest(@pages::integer[]) AS page, unnest(@first_lines::integer[]) AS first_line,
    unnest(@last_lines::integer[]) AS last_line, unnest(@headings::text[]) AS heading, unnest(@contents::text[]) AS content,
    unnest(@title_words::text[]) AS title_words, unnest(@words::text[]) AS words) p;

-- name: PassagesAfter :many
SELECT id, position, page, first_line, last_line, heading, content FROM passages
WHERE document_id = @document_id AND position > @after ORDER BY position LIMIT @page_size;

-- name: TellingWords :many
SELECT word::text FROM unnest(@words::text[]) word WHERE ts_lexize('pg_catalog.english_stem', word) <> '{}';

-- name: ProbePassages :many
-- A probe is a string of words. For each probe, this finds some of the passages that have all its words, in no order.
SELECT probe::text, ARRAY(
    SELECT p.id FROM passages p
    WHERE p.words @@ (plainto_tsquery('passage', probe) && (SELECT (@scope::text)::tsquery)) AND p.base_id = ANY (@bases::uuid[])
    LIMIT @most)::bigint[] AS ids
FROM unnest(@probes::text[]) probe;

-- name: RankPassages :many
-- A word counts for more in a heading or in the document's name.
-- A passage counts for more if it has the words in the order of the query.
WITH asked AS MATERIALIZED (
    SELECT plainto_tsquery('passage', unnest(@words::text[])) AS query, unnest(@weights::float8[]) AS weight
)
SELECT p.id FROM passages p WHERE p.id = ANY (@ids::bigint[])
ORDER BY (SELECT sum(asked.weight * ts_rank('{0.1, 0.13, 0, 0}', p.words, asked.query)) FROM asked)
    * CASE WHEN p.words @@ (SELECT phraseto_tsquery('passage', @phrase::text)) THEN 1.5 ELSE 1 END DESC, p.id
LIMIT @most;

-- name: PassagesAmong :many
SELECT p.id, p.base_id, p.document_id, d.name AS document, d.may_be_misread, p.position, p.page, p.first_line, p.last_line, p.heading, p.content
FROM passages p JOIN documents d ON d.id = p.document_id WHERE p.id = ANY (@ids::bigint[]);
