-- +goose Up

-- The workflow that waits for a durable call, and is woken under the caller's id when the call ends. Empty if none does.
ALTER TABLE calls ADD COLUMN wake_workflow text NOT NULL DEFAULT '';
-- How long a durable call is tried while its server turns it away, unless it was held. Zero sets no limit of its own.
ALTER TABLE calls ADD COLUMN retry_for interval NOT NULL DEFAULT '0';

-- Calls that have ended are included: the wake-up may still be due, and a person may have such a call sent again.
UPDATE calls SET wake_workflow = 'AgentRun', retry_for = '15 seconds' WHERE durable AND caller_kind = 'run';
UPDATE calls SET wake_workflow = 'ResearchJob' WHERE durable AND caller_kind = 'job';
