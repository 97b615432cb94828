-- +goose Up

-- The workflows count the failures and keep the time. A command runs its workflow where Housekeeping cannot see it, so
-- it holds a lease, command_until. Housekeeping leaves the row alone until then.
ALTER TABLE registry_syncs
    DROP failures,
    DROP due_at,
    ADD command_until timestamptz NOT NULL DEFAULT now(),
    ALTER error DROP DEFAULT,
    ALTER error TYPE jsonb USING verbatim_message(error),
    ALTER error SET DEFAULT '{}';

ALTER TABLE catalog_checks
    DROP moved_at,
    ADD command_until timestamptz NOT NULL DEFAULT now(),
    ALTER error DROP DEFAULT,
    ALTER error TYPE jsonb USING verbatim_message(error),
    ALTER error SET DEFAULT '{}';
