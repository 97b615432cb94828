-- +goose Up

-- A connection's tools as they were when they were first seen, or last accepted. Bytes, since jsonb would rewrite them.
CREATE TABLE tool_pins (
    connection_id uuid PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    definitions   bytea NOT NULL
);

-- The approvals that a call has gathered toward its quorum.
CREATE TABLE call_votes (
    call_id       uuid NOT NULL REFERENCES calls ON DELETE CASCADE,
    user_id       uuid NOT NULL,
    voter         text NOT NULL,
    allow_minutes integer NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (call_id, user_id)
);

-- An approval that also lets the same caller use the same tool for a while. What it covers is in its call's row.
CREATE TABLE allowances (
    call_id    uuid PRIMARY KEY REFERENCES calls ON DELETE CASCADE,
    caller_id  uuid NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX allowances_by_caller ON allowances (caller_id);

-- Many statements end a call unsent. If an earlier attempt at it may have run, none of them knows its outcome.
-- +goose StatementBegin
CREATE FUNCTION keep_doubt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.status := 'outcome_unknown';
    NEW.error := 'An earlier attempt may or may not have run, and the call was not sent again.';
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER keep_doubt BEFORE UPDATE OF status ON calls FOR EACH ROW
WHEN (NEW.repeats > 0 AND NEW.ended_at IS NOT NULL AND NEW.attempt_id IS NULL AND NEW.settled_by IS NULL) EXECUTE FUNCTION keep_doubt();
