-- +goose Up

-- Set while the row's Temporal Schedule could not be brought up to date, and so may fire at other times or never.
ALTER TABLE routines ADD schedule_failed boolean NOT NULL DEFAULT false;
ALTER TABLE research_pipelines ADD schedule_failed boolean NOT NULL DEFAULT false;
