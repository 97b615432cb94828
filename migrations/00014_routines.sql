-- +goose Up

-- A prompt that an agent is given on a schedule. One with a connection is a watch.
CREATE TABLE routines (
    id                   uuid PRIMARY KEY,
    organization_id      uuid NOT NULL REFERENCES organizations,
    agent_id             uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
    name                 text NOT NULL,
    -- Sealed.
    prompt               bytea NOT NULL,
    -- Either cron, in the zone, or an interval that counts from anchored_at.
    cron                 text NOT NULL,
    zone                 text NOT NULL,
    every_seconds        integer NOT NULL,
    anchored_at          timestamptz NOT NULL,
    -- Whose authority it runs on: a member, or one of their keys or MCP clients.
    user_id              uuid NOT NULL REFERENCES users,
    creator_kind         text NOT NULL,
    creator_id           uuid NOT NULL,
    creator              text NOT NULL,
    status               text NOT NULL CHECK (status IN ('active', 'paused', 'disabled', 'awaiting_consent')),
    -- Why it is disabled, or why its last run did not start or complete. Always Sluice's own sentence.
    error                text NOT NULL DEFAULT '',
    revision             integer NOT NULL DEFAULT 1,
    -- Null unless it is active.
    next_run_at          timestamptz,
    -- The last firing of its schedule that was acted on.
    last_firing          text NOT NULL DEFAULT '',
    last_run_id          uuid,

    connection_id        uuid,
    consented_generation integer NOT NULL DEFAULT 0,
    consented_version    integer NOT NULL DEFAULT 0,
    report               text NOT NULL DEFAULT '',
    -- Sealed.
    last_report          bytea,
    created_at           timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX routines_by_organization ON routines (organization_id, id);
CREATE INDEX routines_by_agent ON routines (agent_id);
CREATE INDEX routines_due ON routines (next_run_at) WHERE next_run_at IS NOT NULL;
