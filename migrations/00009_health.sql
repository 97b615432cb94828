-- +goose Up

-- What is known of whether an organization's server answers.
CREATE TABLE health (
    connection_id uuid PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    -- The sweep's own time. Calls and tests do not move it, and an unusable credential does.
    swept_at      timestamptz,
    answered_at   timestamptz,
    -- Probes that have failed since then.
    strikes       integer NOT NULL DEFAULT 0,
    struck_at     timestamptz
);

-- What the sweep under way has yet to check.
CREATE TABLE sweep_queue (
    connection_id   uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    host            text NOT NULL,
    place           integer NOT NULL,
    -- Null while it is set aside for the second pass, in which nothing is set aside.
    batch           integer,
    second_pass     boolean NOT NULL DEFAULT false
);
CREATE INDEX sweep_queue_by_batch ON sweep_queue (batch);

CREATE TABLE outages (
    id            uuid PRIMARY KEY,
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    error         text NOT NULL,
    started_at    timestamptz NOT NULL DEFAULT now(),
    ended_at      timestamptz
);
CREATE INDEX outages_by_connection ON outages (connection_id, id);
-- This is what makes one alert of any number of processes that notice.
CREATE UNIQUE INDEX outages_open ON outages (connection_id) WHERE ended_at IS NULL;

-- Probes, summed by the hour.
CREATE TABLE health_hours (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    hour          timestamptz NOT NULL,
    answered      integer NOT NULL,
    failed        integer NOT NULL,
    -- Of those that were answered.
    total_ms      bigint NOT NULL,
    PRIMARY KEY (connection_id, hour)
);
CREATE INDEX health_hours_by_age ON health_hours (hour);
