-- +goose Up

-- A rule or a price may name a tool with its connection's prefix. It must still hold once the connection is renamed.
ALTER TABLE connections ADD COLUMN former_names text[] NOT NULL DEFAULT '{}';
