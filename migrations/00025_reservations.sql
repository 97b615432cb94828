-- +goose Up

-- The most that a request to a model can cost, from before it is sent until its real cost is in the spend.
CREATE TABLE reservations (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL REFERENCES organizations,
    -- All zeros and null for a request that is no part of a run. Like the spend, a reservation outlives both.
    agent_id        uuid NOT NULL,
    run_id          uuid,
    -- The day in UTC that the cost counts on.
    day             timestamptz NOT NULL,
    amount          bigint NOT NULL CHECK (amount >= 0),
    -- The process that waits for the answer keeps moving this on. Once it has passed, the cost is unconfirmed.
    leased_until    timestamptz NOT NULL
);
CREATE INDEX reservations_by_day ON reservations (organization_id, day);

ALTER TABLE runs
    -- Set while other requests have reserved the budget that its next turn needs.
    ADD COLUMN awaits_budget_since timestamptz,
    -- The lease of the attempt that is asking its model. No other attempt asks before it has passed.
    ADD COLUMN asking_until timestamptz,
    -- Requests to its model in a row of which nothing was stored, neither a turn nor a failure.
    ADD COLUMN unstored_requests integer NOT NULL DEFAULT 0;
CREATE INDEX runs_awaiting_budget ON runs (organization_id) WHERE awaits_budget_since IS NOT NULL AND ended_at IS NULL;
