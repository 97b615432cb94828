-- +goose Up

-- Earlier readers of HTML and PDF joined a raised digit to the number before it, and that of HTML moved cells. A file is
-- dropped once it has been read, so such a document cannot be read again. It is marked until someone replaces it.
ALTER TABLE documents ADD COLUMN may_be_misread boolean NOT NULL DEFAULT false;
UPDATE documents SET may_be_misread = true WHERE format IN ('html', 'pdf') AND passages > 0;

-- A file that still waits to be read gets the reader for its format.
UPDATE documents SET format = CASE WHEN name ILIKE '%.docx' THEN 'docx' ELSE 'csv' END
WHERE format = 'text' AND name ~* '\.(csv|tsv|docx)$' AND id IN (SELECT document_id FROM document_files);
