-- +goose Up

-- A search's workflow times its next request, and housekeeping asks Temporal which workflows are lost.
DROP INDEX research_jobs_unsettled;
ALTER TABLE research_jobs DROP due_at;
CREATE INDEX research_jobs_unsettled ON research_jobs (id) WHERE charged IS NULL;
