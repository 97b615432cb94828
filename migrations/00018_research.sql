-- +goose Up

-- Where an organization's research comes from, and what it costs its members.
CREATE TABLE research_sources (
    id                    uuid PRIMARY KEY,
    organization_id       uuid NOT NULL REFERENCES organizations,
    source                text NOT NULL,
    enabled               boolean NOT NULL,
    base_url              text NOT NULL,
    -- Sealed.
    api_key               bytea,
    -- A data vendor's tool. The connection may have been deleted since.
    connection_id         uuid,
    tool                  text NOT NULL,
    map_arguments         text NOT NULL,
    map_records           text NOT NULL,
    map_record            text NOT NULL,
    map_next              text NOT NULL,
    page_size             integer NOT NULL,
    credits_per_record    bigint NOT NULL,
    minimum_credits       bigint NOT NULL,
    credits_per_candidate bigint NOT NULL,
    candidates_per_result integer NOT NULL,
    UNIQUE (organization_id, source)
);

-- A search that recurs. It is active only while the revision that its owner approved stands.
CREATE TABLE research_pipelines (
    id                    uuid PRIMARY KEY,
    organization_id       uuid NOT NULL REFERENCES organizations,
    user_id               uuid NOT NULL REFERENCES users,
    name                  text NOT NULL,
    policy                jsonb NOT NULL,
    -- Either cron, in the zone, or an interval that counts from the approval.
    cron                  text NOT NULL,
    zone                  text NOT NULL,
    every                 text NOT NULL,
    max_credits_per_run   bigint NOT NULL,
    max_credits_per_month bigint NOT NULL,
    revision              integer NOT NULL,
    status                text NOT NULL CHECK (status IN ('draft', 'awaiting_approval', 'active', 'paused')),
    approved_at           timestamptz,
    -- Why it was stopped, or why its last run did not start or failed.
    error                 text NOT NULL,
    next_run_at           timestamptz,
    created_at            timestamptz NOT NULL,
    CHECK ((status = 'active') = (approved_at IS NOT NULL))
);
CREATE INDEX research_pipelines_by_owner ON research_pipelines (organization_id, user_id);
CREATE INDEX research_pipelines_due ON research_pipelines (next_run_at) WHERE next_run_at IS NOT NULL;

CREATE TABLE research_jobs (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    user_id         uuid NOT NULL REFERENCES users,
    -- Whose authority it runs on: the member, or one of their keys or MCP clients.
    starter_kind    text NOT NULL,
    starter_id      uuid NOT NULL,
    request_id      text NOT NULL,
    request_hash    bytea NOT NULL,
    kind            text NOT NULL CHECK (kind IN ('search', 'sample', 'scheduled')),
    pipeline_id     uuid REFERENCES research_pipelines ON DELETE SET NULL,
    criteria        jsonb NOT NULL,
    -- The tariff and the caveats that it was accepted under.
    quote           jsonb NOT NULL,
    max_credits     bigint NOT NULL,
    -- Reserved in the ledger under the job's id. Charged is null until that hold has been closed.
    reserved        bigint NOT NULL,
    charged         bigint,
    status          text NOT NULL CHECK (status IN ('QUEUED', 'RUNNING', 'COMPLETE', 'PARTIAL', 'EMPTY', 'FAILED', 'CANCELLED')),
    stop_reason     text NOT NULL,
    -- Why it waits, or why it stopped.
    detail          text NOT NULL,
    -- The pages that it has taken in, and the source's cursor for the next.
    pages           integer NOT NULL,
    next_cursor     text NOT NULL,
    -- Each record that it has looked at is in one of these four.
    delivered       integer NOT NULL,
    duplicates      integer NOT NULL,
    filtered        integer NOT NULL,
    held_out        integer NOT NULL,
    -- Those of them that it pays for as candidates, and that count against its allowance.
    billed          integer NOT NULL,
    -- Failed tries at the next page.
    failures        integer NOT NULL,
    -- The vendor's call whose cost was not known when the job ended.
    doubted_call_id uuid,
    due_at          timestamptz NOT NULL,
    created_at      timestamptz NOT NULL,
    ended_at        timestamptz,
    UNIQUE (organization_id, user_id, request_id),
    CHECK (charged <= reserved AND reserved <= max_credits)
);
CREATE INDEX research_jobs_by_owner ON research_jobs (organization_id, user_id, id);
CREATE INDEX research_jobs_by_pipeline ON research_jobs (pipeline_id, id) WHERE pipeline_id IS NOT NULL;
CREATE INDEX research_jobs_unsettled ON research_jobs (due_at) WHERE charged IS NULL;
CREATE UNIQUE INDEX research_jobs_one_at_a_time ON research_jobs (pipeline_id) WHERE ended_at IS NULL;

-- What has been delivered. A pipeline's leads outlive their jobs and their records, so that none is delivered again.
CREATE TABLE research_leads (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    job_id          uuid NOT NULL,
    -- Within which it is unique: its pipeline, or else its job.
    scope_id        uuid NOT NULL,
    identity_hash   bytea NOT NULL,
    alias_hash      bytea NOT NULL,
    -- Sealed. Null once it is no longer kept, and for a candidate that was paid for and not delivered.
    record          bytea,
    feedback        text NOT NULL DEFAULT '',
    note            text NOT NULL DEFAULT '',
    UNIQUE (scope_id, identity_hash),
    UNIQUE (scope_id, alias_hash)
);
CREATE INDEX research_leads_by_job ON research_leads (job_id, id);
CREATE INDEX research_leads_by_scope ON research_leads (scope_id, id);
CREATE INDEX research_leads_kept ON research_leads (id) WHERE record IS NOT NULL;

-- What the whole deployment has asked of an Overpass server in a day, in UTC. The server counts by address.
CREATE TABLE overpass_usage (
    host       text PRIMARY KEY,
    day        timestamptz NOT NULL,
    requests   integer NOT NULL,
    bytes      bigint NOT NULL,
    -- The end of the lease of the one request under way, or of the pause that the server asked for.
    busy_until timestamptz NOT NULL
);
