-- +goose Up

CREATE TABLE models (
    id                uuid PRIMARY KEY,
    organization_id   uuid NOT NULL REFERENCES organizations,
    name              text NOT NULL,
    provider          text NOT NULL,
    model             text NOT NULL,
    base_url          text NOT NULL,
    -- Sealed. Null when the server needs none.
    api_key           bytea,
    -- US dollars for a million tokens.
    input_price       double precision NOT NULL,
    output_price      double precision NOT NULL,
    max_output_tokens integer NOT NULL,
    created_at        timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX models_by_name ON models (organization_id, lower(name));

-- Like the log of calls, conversations outlive their agents.
CREATE TABLE conversations (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    agent_id        uuid NOT NULL,
    agent_name      text NOT NULL,
    user_id         uuid NOT NULL REFERENCES users,
    -- The person, key or grant that began it.
    starter_id      uuid NOT NULL,
    -- Whether it tries the agent's draft.
    is_test         boolean NOT NULL,
    by_routine      boolean NOT NULL,
    -- The agent that began it, through the platform's tools. All zeros for anyone else.
    via_agent_id    uuid NOT NULL,
    -- Set once it may hold something from one of the member's own accounts. Nobody else sees it then.
    private         boolean NOT NULL,
    -- Sealed.
    title           bytea NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now(),
    updated_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX conversations_by_member ON conversations (organization_id, user_id, updated_at) WHERE NOT by_routine;

CREATE TABLE runs (
    id                 uuid PRIMARY KEY,
    organization_id    uuid NOT NULL,
    conversation_id    uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    -- Whose authority it runs on, for as long as they have it.
    starter_kind       text NOT NULL,
    starter_id         uuid NOT NULL,
    starter            text NOT NULL,
    routine_id         uuid,
    -- Whether it may use its member's own accounts.
    for_person         boolean NOT NULL,
    -- One of these is zero.
    agent_version      integer NOT NULL,
    draft_revision     integer NOT NULL,
    -- The one account of a watch, as it was consented to.
    account_id         uuid,
    account_generation integer NOT NULL,
    -- How many agents stand between it and whoever asked first.
    depth              integer NOT NULL,
    idempotency_key    text,
    request_hash       bytea NOT NULL,

    -- An open run is stored as running. What it waits for is in its calls and uses: see run_status.
    status             text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'completed', 'failed', 'cancelled', 'budget_exceeded')),
    -- Always Sluice's own sentence.
    error              text NOT NULL DEFAULT '',
    -- Rises with every change that a reader would see.
    revision           integer NOT NULL DEFAULT 0,
    steps              integer NOT NULL DEFAULT 0,
    input_tokens       bigint NOT NULL DEFAULT 0,
    output_tokens      bigint NOT NULL DEFAULT 0,
    -- Money is in billionths of a US dollar.
    cost               bigint NOT NULL DEFAULT 0,
    -- The services that the person chose not to connect.
    skipped            text[] NOT NULL DEFAULT '{}',
    -- While its model keeps failing: since when, and when to ask again.
    failing_since      timestamptz,
    retry_at           timestamptz,
    -- How many of the conversation's earlier runs its model is told of, at most.
    remembers          integer NOT NULL DEFAULT 50,
    -- Whether later runs of the conversation leave it out.
    forgotten          boolean NOT NULL DEFAULT false,
    -- When its workflow last looked at it.
    seen_at            timestamptz NOT NULL DEFAULT now(),
    created_at         timestamptz NOT NULL DEFAULT now(),
    ended_at           timestamptz
);
CREATE INDEX runs_by_organization ON runs (organization_id, id);
CREATE INDEX runs_by_conversation ON runs (conversation_id, id);
CREATE INDEX runs_by_routine ON runs (routine_id, id) WHERE routine_id IS NOT NULL;
CREATE UNIQUE INDEX runs_open ON runs (conversation_id) WHERE ended_at IS NULL;
CREATE UNIQUE INDEX runs_by_key ON runs (organization_id, starter_id, idempotency_key) WHERE idempotency_key IS NOT NULL;

CREATE TABLE run_payloads (
    run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    -- The agent's, as it was when the run began.
    spec   jsonb NOT NULL,
    -- Both sealed. The output is the text of the turn under way, and at the end that of the last.
    prompt bytea NOT NULL,
    output bytea
);

CREATE TABLE run_turns (
    run_id        uuid NOT NULL REFERENCES runs ON DELETE CASCADE,
    step          integer NOT NULL,
    -- Sealed: the text, and the tools that the model asked for.
    content       bytea NOT NULL,
    input_tokens  bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost          bigint NOT NULL,
    started_at    timestamptz NOT NULL,
    ended_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (run_id, step)
);

-- What became of each tool that a turn asked for.
CREATE TABLE run_uses (
    run_id   uuid NOT NULL,
    step     integer NOT NULL,
    position integer NOT NULL,
    call_id  uuid,
    -- The service whose account it waits for, and where the person connects it.
    awaits   text NOT NULL DEFAULT '',
    link     text NOT NULL DEFAULT '',
    outcome  text NOT NULL DEFAULT '',
    -- Sealed: what the model is told.
    result   bytea,
    ended_at timestamptz,
    PRIMARY KEY (run_id, step, position),
    FOREIGN KEY (run_id, step) REFERENCES run_turns ON DELETE CASCADE
);
CREATE INDEX run_uses_awaiting ON run_uses (awaits, run_id) WHERE awaits <> '';

-- A run stops waiting in the transaction that decides its call, before its workflow has heard.
CREATE FUNCTION run_status(run uuid, stored text) RETURNS text LANGUAGE sql STABLE
AS $$ SELECT CASE
    WHEN stored <> 'running' THEN stored
    WHEN EXISTS (SELECT FROM calls WHERE caller_id = run AND status = 'awaiting_approval' AND expires_at > now()) THEN 'awaiting_approval'
    WHEN EXISTS (SELECT FROM run_uses WHERE run_id = run AND awaits <> '') THEN 'awaiting_account'
    ELSE stored END $$;

-- What models have cost, by day in UTC. It outlives conversations and agents.
CREATE TABLE spend (
    organization_id uuid NOT NULL REFERENCES organizations,
    day             timestamptz NOT NULL,
    agent_id        uuid NOT NULL,
    agent_name      text NOT NULL,
    input_tokens    bigint NOT NULL,
    output_tokens   bigint NOT NULL,
    cost            bigint NOT NULL,
    PRIMARY KEY (organization_id, day, agent_id)
);

CREATE TABLE budgets (
    organization_id uuid NOT NULL REFERENCES organizations,
    -- Null for the whole organization.
    agent_id        uuid REFERENCES agents ON DELETE CASCADE,
    -- Null is no limit.
    monthly         bigint,
    per_run         bigint
);
CREATE UNIQUE INDEX budgets_by_holder ON budgets (organization_id, coalesce(agent_id, organization_id));
