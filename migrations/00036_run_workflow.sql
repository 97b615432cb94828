-- +goose Up

-- A run's workflow times the next request to a busy model, and housekeeping asks Temporal which workflows are lost.
ALTER TABLE runs DROP retry_at, DROP seen_at;
CREATE INDEX runs_open_by_id ON runs (id) WHERE ended_at IS NULL;

-- The lease of the attempt that requests the run's next turn, or uses the tools of its last.
ALTER TABLE runs RENAME asking_until TO claimed_until;
