-- +goose Up

ALTER TABLE outbox
    -- What has happened. A message without a signal only starts its workflow.
    ADD signal text NOT NULL DEFAULT '',
    -- How often Temporal has refused the message.
    ADD refusals integer NOT NULL DEFAULT 0,
    ADD due_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX outbox_due ON outbox (due_at);

-- These workflows move each Temporal Schedule to the task queue that the workers poll.
INSERT INTO outbox (workflow, subject, signal)
SELECT 'ScheduleRoutine', id::text, 'changed' FROM routines WHERE status = 'active'
UNION ALL
SELECT 'SchedulePipeline', id::text, 'changed' FROM research_pipelines WHERE status = 'active';
