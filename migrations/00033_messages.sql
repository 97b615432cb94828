-- +goose Up

-- A message is stored as an object: its English under "text", and the key and arguments that it is translated from.
-- One that says nothing is {}. What was stored as text has no key, so it stays English.
CREATE FUNCTION verbatim_message(english text) RETURNS jsonb LANGUAGE sql IMMUTABLE STRICT
RETURN CASE WHEN english = '' THEN '{}'::jsonb ELSE jsonb_build_object('text', english) END;

ALTER TABLE calls
    ALTER COLUMN caller TYPE jsonb USING verbatim_message(caller),
    ALTER COLUMN error DROP DEFAULT,
    ALTER COLUMN error TYPE jsonb USING verbatim_message(error),
    ALTER COLUMN error SET DEFAULT '{}';
ALTER TABLE call_payloads ALTER COLUMN reason TYPE jsonb USING verbatim_message(reason);
ALTER TABLE connections ALTER COLUMN last_error TYPE jsonb USING verbatim_message(last_error);
ALTER TABLE grants
    ALTER COLUMN error DROP DEFAULT,
    ALTER COLUMN error TYPE jsonb USING verbatim_message(error),
    ALTER COLUMN error SET DEFAULT '{}';
ALTER TABLE consents
    ALTER COLUMN error DROP DEFAULT,
    ALTER COLUMN error TYPE jsonb USING verbatim_message(error),
    ALTER COLUMN error SET DEFAULT '{}';
ALTER TABLE notifications
    ALTER COLUMN title TYPE jsonb USING verbatim_message(title),
    ALTER COLUMN body TYPE jsonb USING verbatim_message(body);
ALTER TABLE webhooks
    ALTER COLUMN last_error DROP DEFAULT,
    ALTER COLUMN last_error TYPE jsonb USING verbatim_message(last_error),
    ALTER COLUMN last_error SET DEFAULT '{}';
ALTER TABLE outages ALTER COLUMN error TYPE jsonb USING verbatim_message(error);
ALTER TABLE runs
    ALTER COLUMN starter TYPE jsonb USING verbatim_message(starter),
    ALTER COLUMN error DROP DEFAULT,
    ALTER COLUMN error TYPE jsonb USING verbatim_message(error),
    ALTER COLUMN error SET DEFAULT '{}';
ALTER TABLE routines
    ALTER COLUMN error DROP DEFAULT,
    ALTER COLUMN error TYPE jsonb USING verbatim_message(error),
    ALTER COLUMN error SET DEFAULT '{}';
ALTER TABLE research_pipelines ALTER COLUMN error TYPE jsonb USING verbatim_message(error);
ALTER TABLE research_jobs ALTER COLUMN detail TYPE jsonb USING verbatim_message(detail);
ALTER TABLE documents
    ALTER COLUMN error DROP DEFAULT,
    ALTER COLUMN error TYPE jsonb USING verbatim_message(error),
    ALTER COLUMN error SET DEFAULT '{}',
    ALTER COLUMN warning DROP DEFAULT,
    ALTER COLUMN warning TYPE jsonb USING verbatim_message(warning),
    ALTER COLUMN warning SET DEFAULT '{}';

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION keep_doubt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.status := 'outcome_unknown';
    NEW.error := verbatim_message('An earlier attempt may or may not have run, and the call was not sent again.');
    RETURN NEW;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION keep_restored_doubt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.status = 'rejected' THEN
        NEW.error := verbatim_message('A person rejected the call. It may have run earlier, before Sluice was restored from a backup.');
    ELSE
        NEW.status := 'outcome_unknown';
        NEW.error := verbatim_message('The call may have run before Sluice was restored from a backup, and it has not been sent since.');
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
