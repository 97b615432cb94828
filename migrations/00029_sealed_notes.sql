-- +goose Up

-- An approver's note may quote the arguments, which are sealed. Null if there is none.
ALTER TABLE calls ADD COLUMN sealed_note bytea;

INSERT INTO unsealed_values (field, row_id, organization_id, value)
SELECT 'calls.sealed_note', id, organization_id, note FROM calls WHERE note <> '';

ALTER TABLE calls DROP COLUMN note;
