-- +goose Up

-- The one row that describes this installation.
CREATE TABLE deployment (
    only_row          boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    master_key_id     text NOT NULL DEFAULT '',
    -- Rises with every change to who may call what. Processes poll it to know when their caches are stale.
    authority_version bigint NOT NULL DEFAULT 0
);
INSERT INTO deployment DEFAULT VALUES;

-- Workflows to wake, written in the transaction that gives them something to do.
CREATE TABLE outbox (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    workflow text NOT NULL,
    subject  text NOT NULL
);
