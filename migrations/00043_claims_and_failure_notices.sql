-- +goose Up

-- The lease of the attempt that reads or embeds a document.
ALTER TABLE documents RENAME asking_until TO claimed_until;

-- The lease of the attempt that fetches a search's next page, so that no other attempt pays for the same page.
ALTER TABLE research_jobs ADD claimed_until timestamptz;

-- When a person or a webhook last got a work_failed notice, so that repeats of it can be left out.
CREATE TABLE failure_notices (
    notice_hash  bytea NOT NULL,
    recipient_id uuid NOT NULL,
    sent_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (notice_hash, recipient_id)
);
