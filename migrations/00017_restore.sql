-- +goose Up

-- Sealed: the key of what clients hold, which a rotation of the master key cannot reach. The first start makes it.
ALTER TABLE deployment ADD COLUMN state_key bytea;

-- Set on a call that was waiting when a backup was made, and has been restored from it.
ALTER TABLE calls ADD COLUMN may_have_run boolean NOT NULL DEFAULT false;

-- Many statements end a call unsent, and say that it did not run. Only a person who rejects it has seen the doubt.
-- +goose StatementBegin
CREATE FUNCTION keep_restored_doubt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.status = 'rejected' THEN
        NEW.error := 'A person rejected the call. It may have run earlier, before Sluice was restored from a backup.';
    ELSE
        NEW.status := 'outcome_unknown';
        NEW.error := 'The call may have run before Sluice was restored from a backup, and it has not been sent since.';
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER keep_restored_doubt BEFORE UPDATE OF status ON calls FOR EACH ROW
WHEN (NEW.may_have_run AND NEW.ended_at IS NOT NULL AND NEW.attempt_id IS NULL AND NEW.settled_by IS NULL) EXECUTE FUNCTION keep_restored_doubt();
