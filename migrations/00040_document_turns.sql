-- +goose Up

ALTER TABLE documents
    -- The workflow keeps the time, and Housekeeping asks Temporal whether it is running.
    DROP failing_since,
    DROP seen_at,
    -- The line in which the document waits for its turn, if any.
    ADD line text NOT NULL DEFAULT '',
    -- The lease of the attempt that is asking the embedding model, so that no other attempt pays for the same vectors.
    ADD asking_until timestamptz NOT NULL DEFAULT now();
CREATE INDEX documents_in_line ON documents (line, organization_id, id) WHERE line <> '';

-- The error of a document that is being embedded holds only the model's failure. The next try stores it in that form.
UPDATE documents SET error = '{}' WHERE status = 'embedding';
