-- +goose Up

CREATE TABLE connections (
    id                   uuid PRIMARY KEY,
    organization_id      uuid NOT NULL REFERENCES organizations,
    name                 text NOT NULL,
    label                text NOT NULL,
    url                  text NOT NULL,
    catalog_key          text NOT NULL,
    auth_type            text NOT NULL,
    header_names         text[] NOT NULL,
    -- Sealed. Null when the server needs none.
    credential           bytea,
    -- Rises when the URL or the credential is replaced, which voids approvals and upstream sessions.
    generation           integer NOT NULL DEFAULT 1,
    -- Null allows every tool.
    allowed_tools        text[],
    is_enabled           boolean NOT NULL,
    include_instructions boolean NOT NULL,
    timeout_seconds      integer NOT NULL,
    transport            text NOT NULL DEFAULT '',
    -- The server's instructions and tools at its last good check. Bytes, since jsonb would rewrite them.
    offer                bytea,
    last_status          text CHECK (last_status IN ('ok', 'error', 'needs_authorization')),
    last_error           text,
    last_checked_at      timestamptz,
    created_at           timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT connections_name_is_unique UNIQUE (organization_id, name)
);
