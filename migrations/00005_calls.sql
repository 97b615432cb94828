-- +goose Up

-- Every tool call, direct or durable. There are no foreign keys: the log outlives what it names, and each check
-- would be paid on every call.
CREATE TABLE calls (
    id                    uuid PRIMARY KEY,
    organization_id       uuid NOT NULL,
    agent_id              uuid NOT NULL,
    agent_name            text NOT NULL,
    -- All zeros for the platform's own tools.
    connection_id         uuid NOT NULL,
    caller_kind           text NOT NULL,
    caller_id             uuid NOT NULL,
    caller                text NOT NULL,
    user_id               uuid NOT NULL,
    -- Through the member's own account, so that nobody else sees or decides it.
    personal              boolean NOT NULL,
    -- The name that the caller used, and the server's own.
    tool                  text NOT NULL,
    server_tool           text NOT NULL,
    read_only             boolean NOT NULL,
    status                text NOT NULL CHECK (status IN (
        'awaiting_approval', 'running', 'succeeded', 'failed', 'rejected', 'expired', 'cancelled', 'outcome_unknown')),
    -- Always Sluice's own sentence, never the server's.
    error                 text NOT NULL DEFAULT '',
    created_at            timestamptz NOT NULL DEFAULT now(),
    ended_at              timestamptz,
    -- When an open call should next move: its expiry, its next try, or the end of its sender's lease.
    due_at                timestamptz,
    -- Over the arguments in any key order, and over those, the agent and the tool. Null for direct reads.
    arguments_hash        bytea,
    request_hash          bytea,
    -- The mark: set before the request leaves, and cleared only by its owner, after a provable non-run.
    attempt_id            uuid,

    durable               boolean NOT NULL DEFAULT false,
    idempotency_key       text,
    -- Whether an identical request from the same caller is this call again.
    joinable              boolean NOT NULL DEFAULT false,
    -- What the call was accepted against. It is cancelled if either has changed when it is about to be sent.
    connection_generation integer NOT NULL DEFAULT 0,
    definition_hash       bytea,
    -- What a running call waits for while it is in nobody's hands: its caller's input, or its server's task.
    waits_for             text NOT NULL DEFAULT '' CHECK (waits_for IN ('', 'input', 'task')),
    -- Whether its dialogue has a request for the caller.
    asks                  boolean NOT NULL DEFAULT false,
    -- Null unless the call was held.
    expires_at            timestamptz,
    -- Null once its approvers have been reminded.
    remind_at             timestamptz,
    -- How long an approver may allow its tool for.
    allow_minutes         integer NOT NULL DEFAULT 0,
    -- Who decides it, where a binding or a connection says. Null is any one of those whose role allows it.
    panels                jsonb,
    -- The panels again, for is_approver: whom they take by role and by name, and whether the call's own member too.
    by_role               boolean NOT NULL DEFAULT true,
    own_by_role           boolean NOT NULL DEFAULT true,
    named                 uuid[],
    own_named             uuid[],
    -- Where approvers are named, the people who were asked.
    seen_by               text[],
    decided_by            text,
    decided_at            timestamptz,
    note                  text NOT NULL DEFAULT '',
    -- Credits, which are reserved in the ledger under the call's id.
    price                 bigint NOT NULL DEFAULT 0,
    -- Whether its tool was listed as safe to repeat, and how many earlier attempts may have run.
    repeatable            boolean NOT NULL DEFAULT false,
    repeats               integer NOT NULL DEFAULT 0,
    -- Who said what became of it, when Sluice did not know.
    settled_by            text,
    -- Whether its caller has heard of its end, or else its member.
    told                  boolean NOT NULL DEFAULT false
);
CREATE INDEX calls_by_organization ON calls (organization_id, id);
CREATE INDEX calls_by_connection ON calls (connection_id, id);
CREATE INDEX calls_by_arguments ON calls (arguments_hash, connection_id, server_tool, ended_at) WHERE arguments_hash IS NOT NULL;
CREATE INDEX calls_open ON calls (due_at) WHERE ended_at IS NULL;
CREATE INDEX calls_durable ON calls (caller_id, agent_id, id) WHERE durable;
CREATE INDEX calls_held ON calls (organization_id, id) WHERE status = 'awaiting_approval';
CREATE INDEX calls_unknown ON calls (organization_id, id) WHERE status = 'outcome_unknown';
CREATE INDEX calls_by_approver ON calls USING gin (named) WHERE named IS NOT NULL;
CREATE INDEX calls_held_by_caller ON calls (caller_id, expires_at) WHERE status = 'awaiting_approval';
CREATE UNIQUE INDEX calls_by_key ON calls (organization_id, caller_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE UNIQUE INDEX calls_joinable ON calls (caller_id, connection_id, request_hash) WHERE joinable;

-- Whether someone is on a panel of a call, given its columns, and their own id and those of their groups.
CREATE FUNCTION is_approver(own boolean, personal boolean, by_role boolean, own_by_role boolean, named uuid[], own_named uuid[], decides_all boolean, names uuid[])
RETURNS boolean LANGUAGE sql IMMUTABLE
AS $$ SELECT CASE WHEN own THEN own_by_role OR own_named && names ELSE (by_role AND decides_all AND NOT personal) OR named && names END $$;

-- What a durable call carries, apart from the log so that reading a status never reads megabytes.
CREATE TABLE call_payloads (
    call_id          uuid PRIMARY KEY REFERENCES calls ON DELETE CASCADE,
    -- What the approver is shown, as it stood when the call was accepted.
    account_name     text NOT NULL,
    account_label    text NOT NULL,
    host             text NOT NULL,
    reason           text NOT NULL,
    definition       bytea NOT NULL,
    -- All sealed.
    arguments        bytea NOT NULL,
    dialogue         bytea,
    result           bytea
);

-- The log of calls, summed by the hour for charts, and kept apart by all that decides who may see a call. Housekeeping
-- adds each call once: those below the mark are in here, except the ones in unsummed_calls.
CREATE TABLE call_sums (
    organization_id uuid NOT NULL,
    hour            timestamptz NOT NULL,
    agent_id        uuid NOT NULL,
    user_id         uuid NOT NULL,
    personal        boolean NOT NULL,
    status          text NOT NULL,
    wait_class      integer NOT NULL,
    calls           bigint NOT NULL,
    waited_ms       bigint NOT NULL,
    PRIMARY KEY (organization_id, hour, agent_id, user_id, personal, status, wait_class)
);
CREATE INDEX call_sums_by_age ON call_sums (hour);

CREATE TABLE call_sums_mark (
    only_row     boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    summed_below uuid NOT NULL DEFAULT '00000000-0000-0000-0000-000000000000'
);
INSERT INTO call_sums_mark DEFAULT VALUES;

-- Calls that the mark passes over, since their status may yet change or their row is late.
CREATE TABLE unsummed_calls (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL
);

-- What each call adds to the sums. A median cannot be summed, so the waits for a decision are counted in classes, four
-- to a doubling. Class 0 is a call that nobody decided, or that was sent more than once.
CREATE VIEW call_terms AS
SELECT id, organization_id, date_trunc('hour', created_at, 'UTC')::timestamptz AS hour, agent_id, user_id, personal, status,
    coalesce(1 + floor(4 * ln(1 + abs(waited)) / ln(2)), 0)::integer AS wait_class, coalesce(1000 * waited, 0)::bigint AS waited_ms,
    (ended_at IS NOT NULL AND status <> 'outcome_unknown')::boolean AS is_final
FROM (
    SELECT id, organization_id, created_at, ended_at, agent_id, user_id, personal, status,
        CASE WHEN expires_at IS NOT NULL AND repeats = 0 THEN date_part('epoch', decided_at - created_at) END AS waited
    FROM calls) c;
