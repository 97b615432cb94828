-- +goose Up

-- What an organization adds to the catalog. The curated entries are in the program.
CREATE TABLE services (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    key             text NOT NULL,
    name            text NOT NULL,
    url             text NOT NULL,
    description     text NOT NULL,
    auth            text NOT NULL CHECK (auth IN ('oauth', 'token', 'none')),
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (organization_id, key)
);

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
