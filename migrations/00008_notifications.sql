-- +goose Up

-- Each member's own log. It names things by id without a foreign key, and outlives them.
CREATE TABLE notifications (
    id              uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id         uuid NOT NULL,
    kind            text NOT NULL,
    title           text NOT NULL,
    body            text NOT NULL,
    -- Below the public URL.
    path            text NOT NULL,
    connection_id   uuid,
    call_id         uuid,
    created_at      timestamptz NOT NULL DEFAULT now(),
    read_at         timestamptz,
    PRIMARY KEY (user_id, organization_id, id),
    FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX notifications_unread ON notifications (user_id, organization_id) WHERE read_at IS NULL;
CREATE INDEX notifications_by_age ON notifications (created_at);

-- What a person has switched off, in all of their organizations.
CREATE TABLE mutes (
    user_id uuid NOT NULL REFERENCES users,
    kind    text NOT NULL,
    channel text NOT NULL CHECK (channel IN ('in_app', 'email')),
    PRIMARY KEY (user_id, kind, channel)
);

CREATE TABLE webhooks (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    name            text NOT NULL,
    host            text NOT NULL,
    format          text NOT NULL CHECK (format IN ('standard', 'slack')),
    kinds           text[] NOT NULL,
    -- Sealed: the signing secret, and the URL, which at a chat service is the credential.
    secret          bytea NOT NULL,
    last_tried_at   timestamptz,
    last_error      text NOT NULL DEFAULT '',
    created_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX webhooks_by_organization ON webhooks (organization_id, id);

-- Mail and webhook requests that have not gone out yet. One workflow carries all those of one notice.
CREATE TABLE deliveries (
    id              uuid PRIMARY KEY,
    notice_id       uuid NOT NULL,
    organization_id uuid NOT NULL,
    -- Null for mail.
    webhook_id      uuid REFERENCES webhooks ON DELETE CASCADE,
    -- Set for mail to a member.
    user_id         uuid,
    -- Set for an invitation, whose mail is dropped once its link is dead.
    invitation_id   uuid REFERENCES invitations ON DELETE CASCADE,
    -- Sealed, since an invitation holds its link.
    message         bytea NOT NULL,
    tries           integer NOT NULL DEFAULT 0,
    -- The next try, or the end of the sender's lease.
    due_at          timestamptz NOT NULL DEFAULT now(),
    created_at      timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX deliveries_by_notice ON deliveries (notice_id);
