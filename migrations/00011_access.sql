-- +goose Up

-- An MCP client that registered itself, or the metadata document of one whose id is a URL.
CREATE TABLE mcp_clients (
    id            text PRIMARY KEY,
    name          text NOT NULL,
    redirect_uris text[] NOT NULL,
    -- Null once somebody has signed in with a registered client. A document is kept for as long as it may be cached.
    expires_at    timestamptz
);
CREATE INDEX mcp_clients_by_expiry ON mcp_clients (expires_at) WHERE expires_at IS NOT NULL;

-- What a client has asked for, until a person answers.
CREATE TABLE client_requests (
    token_hash     bytea PRIMARY KEY,
    client_id      text NOT NULL,
    client_name    text NOT NULL,
    redirect_uri   text NOT NULL,
    state          text NOT NULL,
    code_challenge text NOT NULL,
    -- The name under which the client knows Sluice. On loopback there are several.
    issuer         text NOT NULL,
    endpoint       text NOT NULL,
    scopes         text[] NOT NULL,
    expires_at     timestamptz NOT NULL
);

-- A person's consent. It lasts as long as its code until that is exchanged, and keeps the code to recognize its reuse.
CREATE TABLE client_grants (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id         uuid NOT NULL,
    client_id       text NOT NULL,
    client_name     text NOT NULL,
    redirect_uri    text NOT NULL,
    -- The path of the one MCP endpoint that its tokens are good for.
    endpoint        text NOT NULL,
    -- A deleted agent's slug can be given to another.
    agent_id        uuid REFERENCES agents ON DELETE CASCADE,
    scopes          text[] NOT NULL,
    code_hash       bytea NOT NULL UNIQUE,
    code_challenge  text NOT NULL,
    connected_at    timestamptz,
    expires_at      timestamptz NOT NULL,
    last_used_at    timestamptz,
    FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX client_grants_by_member ON client_grants (user_id, organization_id);
CREATE INDEX client_grants_by_agent ON client_grants (agent_id);

-- An access token and the refresh token that came with it. A rotated pair is kept to recognize its reuse.
CREATE TABLE client_tokens (
    access_hash  bytea PRIMARY KEY,
    refresh_hash bytea NOT NULL UNIQUE,
    grant_id     uuid NOT NULL REFERENCES client_grants ON DELETE CASCADE,
    -- The access token's. The refresh token lasts as long as the grant.
    expires_at   timestamptz NOT NULL,
    rotated_at   timestamptz
);
CREATE INDEX client_tokens_by_grant ON client_tokens (grant_id);
