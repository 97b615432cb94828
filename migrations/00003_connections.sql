-- +goose Up

CREATE TABLE connections (
    id                   uuid PRIMARY KEY,
    organization_id      uuid NOT NULL REFERENCES organizations,
    -- Null for the organization's own. A personal one ends with the membership that it was made through.
    owner_id             uuid,
    -- Whether its owner may use a personal connection in their other organizations too.
    portable             boolean NOT NULL,
    -- Among a person's accounts on one service, the one marked last is the main one, or else the oldest.
    made_main_at         timestamptz,
    created_by           uuid NOT NULL REFERENCES users,
    -- The members and groups who may see and bind it. Null is everyone.
    shared_with          uuid[],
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
    oauth_settings       jsonb NOT NULL,
    -- What the server asked for when it last challenged a call, kept for the next sign-in.
    challenged           boolean NOT NULL DEFAULT false,
    wanted_scopes        text[] NOT NULL DEFAULT '{}',
    resource_metadata    text NOT NULL DEFAULT '',
    -- The generation that someone has been asked to authorize again, so that they are asked once.
    asked_generation     integer NOT NULL DEFAULT 0,
    transport            text NOT NULL DEFAULT '',
    -- The server's instructions and tools at its last good check. Bytes, since jsonb would rewrite them.
    offer                bytea,
    -- Null until any is set.
    controls             jsonb,
    -- By tool, how the offer differs from tool_pins.
    tool_changes         bytea,
    last_status          text CHECK (last_status IN ('ok', 'error', 'needs_authorization')),
    last_error           text,
    last_checked_at      timestamptz,
    created_at           timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (organization_id, owner_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE UNIQUE INDEX connections_by_name ON connections (organization_id, name) WHERE owner_id IS NULL;
CREATE UNIQUE INDEX connections_by_owner ON connections (owner_id, name) WHERE owner_id IS NOT NULL;
