-- +goose Up

-- What a provider granted for a connection.
CREATE TABLE grants (
    connection_id   uuid PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    -- New with each sign-in, and the same across refreshes.
    id              uuid NOT NULL,
    -- Rises with each refresh.
    version         integer NOT NULL DEFAULT 1,
    -- Sealed: the provider, the client and the tokens.
    secret          bytea NOT NULL,
    scopes          text[] NOT NULL,
    -- The organization's stored client, if that is what it was made with.
    oauth_client_id uuid REFERENCES oauth_clients ON DELETE CASCADE,
    authorized_by   uuid NOT NULL REFERENCES users,
    authorized_at   timestamptz NOT NULL DEFAULT now(),
    -- Both null for a token that is used until the server refuses it.
    renew_at        timestamptz,
    use_until       timestamptz,
    -- The lease of the one process that is spending the refresh token.
    claimed_until   timestamptz NOT NULL DEFAULT now(),
    -- The last refresh that failed, in Sluice's words. A refused grant needs a new sign-in; any other is tried again.
    error           text NOT NULL DEFAULT '',
    refused         boolean NOT NULL DEFAULT false,
    failures        integer NOT NULL DEFAULT 0,
    -- No refresh before this. With no failures, the reason is that the server refused a brand-new token.
    retry_at        timestamptz
);
CREATE INDEX grants_due ON grants (renew_at) WHERE NOT refused;
CREATE INDEX grants_by_client ON grants (oauth_client_id) WHERE oauth_client_id IS NOT NULL;

-- Grants whose connection is gone, until their provider has been told.
CREATE TABLE revocations (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    secret          bytea NOT NULL,
    tries           integer NOT NULL DEFAULT 0,
    created_at      timestamptz NOT NULL DEFAULT now()
);

-- Sign-ins under way, and for a day after they end.
CREATE TABLE consents (
    id                    uuid PRIMARY KEY,
    organization_id       uuid NOT NULL REFERENCES organizations,
    user_id               uuid NOT NULL REFERENCES users,
    personal              boolean NOT NULL,
    -- No foreign key: a new connection is stored only once its provider has been found.
    connection_id         uuid NOT NULL,
    state_hash            bytea NOT NULL UNIQUE,
    status                text NOT NULL CHECK (status IN (
        'preparing', 'waiting', 'exchanging', 'checking', 'succeeded', 'failed', 'expired')),
    -- Sealed: all that the steps hand to each other. Null once it has ended.
    secret                bytea,
    -- Always Sluice's own sentence, and the field of the request that it concerns.
    error                 text NOT NULL DEFAULT '',
    error_field           text NOT NULL DEFAULT '',
    -- A code is presented by one attempt at a time.
    tries                 integer NOT NULL DEFAULT 0,
    claimed_until         timestamptz NOT NULL DEFAULT now(),
    expires_at            timestamptz NOT NULL
);
CREATE INDEX consents_open ON consents (connection_id) WHERE secret IS NOT NULL;
