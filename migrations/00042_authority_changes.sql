-- +goose Up

-- The last transaction that changed who may call what, for each subject: an organization, a person in all of their
-- organizations, or all zeros for everyone. Processes poll it to know which of their cached entries are stale.
CREATE TABLE authority_changes (
    subject        uuid PRIMARY KEY,
    transaction_id xid8 NOT NULL
);
CREATE INDEX authority_changes_by_transaction ON authority_changes (transaction_id);

ALTER TABLE deployment DROP COLUMN authority_version;
