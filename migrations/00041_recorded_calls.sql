-- +goose Up

-- Set while the process that accepted a durable call is sending it, and no workflow has been started for it. If due_at
-- passes meanwhile, any process starts the workflow.
ALTER TABLE calls ADD COLUMN without_workflow boolean NOT NULL DEFAULT false;
CREATE INDEX calls_without_workflow ON calls (due_at) WHERE without_workflow;
