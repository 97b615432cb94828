-- +goose Up

-- What keeps agents from the connection's tools: its server, the provider that renews its token, or its credential.
ALTER TABLE outages ADD COLUMN cause text NOT NULL DEFAULT 'server' CHECK (cause IN ('server', 'provider', 'credential'));
