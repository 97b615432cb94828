-- +goose Up

CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- One list: what organizations add, what ships with Sluice, and what is mirrored from a registry.
CREATE TABLE catalog_entries (
    id              uuid PRIMARY KEY,
    -- Set for an organization's own service.
    organization_id uuid REFERENCES organizations,
    source          text NOT NULL CHECK (source IN ('organization', 'curated', 'registry')),
    -- Orders the sources, and within the curated list its entries. Every mirrored one has 1000000.
    position        integer NOT NULL,
    key             text NOT NULL,
    name            text NOT NULL,
    description     text NOT NULL,
    category        text NOT NULL,
    -- For a mirrored entry, what the last check found. Empty until then.
    auth            text NOT NULL CHECK (auth IN ('oauth', 'token', 'none', '')),
    url             text NOT NULL,
    self_hosted     boolean NOT NULL DEFAULT false,
    token_hint      text NOT NULL DEFAULT '',
    needs_client    boolean NOT NULL DEFAULT false,
    -- A mirrored entry's version, its remote in the registry's format, and the last sync that met it.
    version         text NOT NULL DEFAULT '',
    remote          jsonb,
    synced_by       uuid,
    -- The last check.
    outcome         text NOT NULL DEFAULT '',
    tools           integer NOT NULL DEFAULT 0,
    read_only_tools integer NOT NULL DEFAULT 0,
    checked_at      timestamptz,
    hidden          boolean NOT NULL GENERATED ALWAYS AS (source = 'registry' AND outcome IN ('unreachable', 'broken', 'refused', 'duplicate')) STORED,
    lower_name      text NOT NULL GENERATED ALWAYS AS (lower(name)) STORED,
    name_length     integer NOT NULL GENERATED ALWAYS AS (length(name)) STORED,
    -- Line feeds keep a search from matching across two fields.
    searched        text NOT NULL GENERATED ALWAYS AS (lower(key || E'\n' || name || E'\n' || description)) STORED
);
CREATE UNIQUE INDEX catalog_by_key ON catalog_entries (key) WHERE organization_id IS NULL;
CREATE UNIQUE INDEX catalog_by_organization ON catalog_entries (organization_id, key) WHERE organization_id IS NOT NULL;
CREATE INDEX catalog_in_order ON catalog_entries (position, lower_name, key) WHERE NOT hidden;
CREATE INDEX catalog_by_length ON catalog_entries (name_length, lower_name, key) WHERE NOT hidden;
CREATE INDEX catalog_by_category ON catalog_entries (category, position, lower_name, key) INCLUDE (organization_id) WHERE NOT hidden;
CREATE INDEX catalog_by_url ON catalog_entries USING hash (url);
CREATE INDEX catalog_by_text ON catalog_entries USING gin (searched gin_trgm_ops) WITH (fastupdate = off);

-- The one row about the list as a whole. The count spares every search a walk through the mirror.
CREATE TABLE catalog (
    only_row     boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    curated_hash bytea NOT NULL DEFAULT '',
    mirrored     integer NOT NULL DEFAULT 0
);
INSERT INTO catalog DEFAULT VALUES;

-- A client is replaced and never edited, so a grant that names its id names the credentials that it was made with.
CREATE TABLE oauth_clients (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    catalog_key     text NOT NULL,
    client_id       text NOT NULL,
    -- Sealed. Null for a public client.
    client_secret   bytea,
    server_url      text NOT NULL,
    -- Empty until the first sign-in.
    issuer          text NOT NULL DEFAULT '',
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (organization_id, catalog_key)
);
