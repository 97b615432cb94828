-- +goose Up

CREATE TABLE organizations (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- A person, or a service account, which has a name in place of an address and a password.
CREATE TABLE users (
    id               uuid PRIMARY KEY,
    email            text NOT NULL,
    password_hash    text NOT NULL,
    deployment_admin boolean NOT NULL DEFAULT false,
    service_account  boolean NOT NULL DEFAULT false,
    name             text NOT NULL DEFAULT '',
    language         text NOT NULL DEFAULT '',
    job              text NOT NULL DEFAULT '',
    works_on         text NOT NULL DEFAULT '',
    created_at       timestamptz NOT NULL DEFAULT now(),
    CHECK (NOT service_account OR (name <> '' AND email = '' AND password_hash = '' AND NOT deployment_admin))
);
CREATE UNIQUE INDEX users_by_email ON users (email) WHERE NOT service_account;

CREATE TABLE memberships (
    organization_id uuid NOT NULL REFERENCES organizations,
    user_id         uuid NOT NULL REFERENCES users,
    role            text NOT NULL CHECK (role IN ('owner', 'admin', 'builder', 'operator', 'member', 'viewer')),
    created_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (organization_id, user_id)
);
CREATE INDEX memberships_by_user ON memberships (user_id);

CREATE TABLE groups (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    name            text NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (organization_id, id)
);
CREATE UNIQUE INDEX groups_by_name ON groups (organization_id, lower(name));

CREATE TABLE group_members (
    organization_id uuid NOT NULL,
    group_id        uuid NOT NULL,
    user_id         uuid NOT NULL,
    PRIMARY KEY (group_id, user_id),
    FOREIGN KEY (organization_id, group_id) REFERENCES groups (organization_id, id) ON DELETE CASCADE,
    FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX group_members_by_member ON group_members (organization_id, user_id);

-- A member with all that their authority depends on.
CREATE VIEW members AS
SELECT u.id, m.organization_id, u.email, u.name, u.service_account, u.deployment_admin, m.role, m.created_at,
    ARRAY(SELECT g.group_id FROM group_members g
          WHERE g.organization_id = m.organization_id AND g.user_id = m.user_id ORDER BY g.group_id)::uuid[] AS groups
FROM memberships m JOIN users u ON u.id = m.user_id;

CREATE TABLE sessions (
    id              uuid PRIMARY KEY,
    token_hash      bytea NOT NULL UNIQUE,
    user_id         uuid NOT NULL,
    -- The organization that requests act in unless they name another.
    organization_id uuid NOT NULL,
    expires_at      timestamptz NOT NULL,
    FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE sign_in_attempts (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- A hash, since people type passwords into the e-mail field.
    email_hash bytea NOT NULL,
    network    text NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX sign_in_attempts_by_email ON sign_in_attempts (email_hash, expires_at);

CREATE TABLE invitations (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    invited_by      uuid NOT NULL,
    email           text NOT NULL,
    role            text NOT NULL,
    token_hash      bytea NOT NULL UNIQUE,
    created_at      timestamptz NOT NULL DEFAULT now(),
    expires_at      timestamptz NOT NULL,
    UNIQUE (organization_id, email),
    FOREIGN KEY (organization_id, invited_by) REFERENCES memberships ON DELETE CASCADE
);

CREATE TABLE setup_links (
    token_hash bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

CREATE TABLE password_resets (
    user_id    uuid PRIMARY KEY REFERENCES users,
    -- Null when the link came from the command line.
    issued_by  uuid REFERENCES users,
    token_hash bytea NOT NULL UNIQUE,
    expires_at timestamptz NOT NULL
);

CREATE TABLE api_keys (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id         uuid NOT NULL,
    name            text NOT NULL,
    prefix          text NOT NULL,
    key_hash        bytea NOT NULL UNIQUE,
    scopes          text[] NOT NULL,
    -- Null admits every agent.
    agent_ids       uuid[],
    created_at      timestamptz NOT NULL DEFAULT now(),
    expires_at      timestamptz,
    last_used_at    timestamptz,
    FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX api_keys_by_member ON api_keys (organization_id, user_id);

-- Events name their actor in words, since they outlive keys and memberships.
CREATE TABLE audit_events (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    actor_kind      text NOT NULL,
    actor_id        uuid NOT NULL,
    actor           text NOT NULL,
    address         text NOT NULL,
    action          text NOT NULL,
    target          text NOT NULL,
    outcome         text NOT NULL CHECK (outcome IN ('done', 'refused')),
    detail          text NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX audit_events_by_organization ON audit_events (organization_id, id);
CREATE INDEX audit_events_by_actor ON audit_events (actor_id, id);
