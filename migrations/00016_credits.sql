-- +goose Up

-- A UUID of version 7, for rows that Postgres itself adds to a log.
CREATE FUNCTION new_id() RETURNS uuid LANGUAGE sql VOLATILE
AS $$ SELECT (lpad(to_hex(micros / 1000), 12, '0') || '7' || lpad(to_hex(micros % 1000 * 4), 3, '0') || right(replace(gen_random_uuid()::text, '-', ''), 16))::uuid
    FROM (SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint AS micros) clock $$;

-- The ledger. A reservation is later settled or released, under the id of what it holds credits for.
CREATE TABLE credit_entries (
    id              uuid PRIMARY KEY DEFAULT new_id(),
    organization_id uuid NOT NULL REFERENCES organizations,
    kind            text NOT NULL CHECK (kind IN ('grant', 'reserve', 'settle', 'release')),
    amount          bigint NOT NULL CHECK (amount > 0),
    about           text NOT NULL,
    actor           text NOT NULL,
    -- All null for a grant. The month is the reservation's, in UTC.
    hold_id         uuid,
    user_id         uuid,
    agent_id        uuid,
    month           timestamptz,
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (hold_id, kind)
);
CREATE INDEX credit_entries_by_organization ON credit_entries (organization_id, id);

-- The next two tables are sums of the ledger, which only post_credit_entry writes.
CREATE TABLE credit_balances (
    organization_id uuid PRIMARY KEY REFERENCES organizations,
    available       bigint NOT NULL DEFAULT 0 CHECK (available >= 0),
    reserved        bigint NOT NULL DEFAULT 0 CHECK (reserved >= 0)
);

-- What a member or an agent has spent in a month, or has reserved.
CREATE TABLE credit_usage (
    organization_id uuid NOT NULL REFERENCES organizations,
    month           timestamptz NOT NULL,
    holder_id       uuid NOT NULL,
    used            bigint NOT NULL,
    PRIMARY KEY (organization_id, month, holder_id)
);

CREATE TABLE credit_caps (
    organization_id uuid NOT NULL REFERENCES organizations,
    holder_id       uuid NOT NULL,
    monthly         bigint NOT NULL,
    PRIMARY KEY (organization_id, holder_id)
);

-- +goose StatementBegin
CREATE FUNCTION post_credit_entry() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    taken bigint := NEW.amount * CASE NEW.kind WHEN 'reserve' THEN 1 WHEN 'settle' THEN 0 ELSE -1 END;
    held  bigint := NEW.amount * CASE NEW.kind WHEN 'reserve' THEN 1 WHEN 'grant' THEN 0 ELSE -1 END;
BEGIN
    INSERT INTO credit_balances (organization_id) VALUES (NEW.organization_id) ON CONFLICT DO NOTHING;
    UPDATE credit_balances SET available = available - taken, reserved = reserved + held WHERE organization_id = NEW.organization_id;
    INSERT INTO credit_usage SELECT NEW.organization_id, NEW.month, holder, taken
    FROM unnest(ARRAY[NEW.user_id, NEW.agent_id]) holder WHERE holder IS NOT NULL AND taken <> 0
    ON CONFLICT (organization_id, month, holder_id) DO UPDATE SET used = credit_usage.used + excluded.used;
    RETURN NULL;
END $$;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE '% is append-only', TG_TABLE_NAME;
END $$;

-- Whichever statement ends a priced call, its hold ends with it. A call keeps its mark only if it reached its server.
CREATE FUNCTION close_call_hold() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO credit_entries (organization_id, kind, amount, about, actor, hold_id, user_id, agent_id, month)
    SELECT organization_id, CASE WHEN NEW.attempt_id IS NULL THEN 'release' ELSE 'settle' END, amount, about, actor, hold_id, user_id, agent_id, month
    FROM credit_entries WHERE hold_id = NEW.id AND kind = 'reserve';
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER post_credit_entry AFTER INSERT ON credit_entries FOR EACH ROW EXECUTE FUNCTION post_credit_entry();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON credit_entries FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER close_call_hold AFTER UPDATE OF status ON calls FOR EACH ROW
WHEN (NEW.price > 0 AND OLD.status IN ('awaiting_approval', 'running', 'outcome_unknown') AND NEW.status NOT IN ('awaiting_approval', 'running', 'outcome_unknown'))
EXECUTE FUNCTION close_call_hold();
