-- +goose Up

-- What became of the records that a sync did not keep.
ALTER TABLE registry_syncs
    ADD COLUMN superseded     integer NOT NULL DEFAULT 0,
    ADD COLUMN withdrawn      integer NOT NULL DEFAULT 0,
    ADD COLUMN without_remote integer NOT NULL DEFAULT 0,
    -- The first records that could not be read, each with its position, name and reason.
    ADD COLUMN skips          jsonb NOT NULL DEFAULT '[]';
