-- +goose Up

-- Who an account is at the single sign-on provider. An address can pass to someone else, and a subject cannot.
CREATE TABLE sso_identities (
    user_id uuid PRIMARY KEY REFERENCES users,
    issuer  text NOT NULL,
    subject text NOT NULL,
    UNIQUE (issuer, subject)
);

-- A sign-in that is under way, known by a secret that only the browser which began it holds.
CREATE TABLE sso_attempts (
    secret_hash   bytea PRIMARY KEY,
    next          text NOT NULL,
    invitation_id uuid,
    returned      boolean NOT NULL DEFAULT false,
    -- What the provider said, while the person is asked for the password of the account that has their address.
    claims        bytea,
    expires_at    timestamptz NOT NULL
);

-- Whoever was removed needs an invitation to come back, whatever their domain.
CREATE TABLE removals (
    organization_id uuid NOT NULL REFERENCES organizations,
    user_id         uuid NOT NULL REFERENCES users,
    PRIMARY KEY (organization_id, user_id)
);
INSERT INTO removals
SELECT e.organization_id, u.id FROM audit_events e JOIN users u ON u.id::text = e.target
WHERE e.action = 'remove_member' AND e.outcome = 'done'
EXCEPT SELECT organization_id, user_id FROM memberships;

-- A place that the provider's claim gave is the provider's to take away.
ALTER TABLE group_members ADD COLUMN claimed boolean NOT NULL DEFAULT false;
