-- +goose Up

CREATE TABLE agents (
    id                uuid PRIMARY KEY,
    organization_id   uuid NOT NULL REFERENCES organizations,
    created_by        uuid NOT NULL REFERENCES users,
    -- The members and groups who may see and run it. Null is everyone.
    shared_with       uuid[],
    slug              text NOT NULL UNIQUE,
    draft             jsonb NOT NULL,
    draft_revision    integer NOT NULL DEFAULT 1,
    published_version integer,
    created_at        timestamptz NOT NULL DEFAULT now(),
    updated_at        timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX agents_by_organization ON agents (organization_id, id);

CREATE TABLE agent_versions (
    agent_id     uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
    version      integer NOT NULL,
    spec         jsonb NOT NULL,
    published_by text NOT NULL,
    published_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (agent_id, version)
);
