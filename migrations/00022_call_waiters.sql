-- +goose Up

-- The MCP requests that wait for a durable call, so that any process can act on a client's cancellation. A request's
-- row is deleted when it is answered. If its connection or its process is lost, the row stays, with `waits_until` past.
CREATE TABLE call_waiters (
    id          uuid PRIMARY KEY,
    call_id     uuid NOT NULL REFERENCES calls ON DELETE CASCADE,
    -- A digest of the caller, the agent, the client's session and the request's JSON-RPC id.
    request_key bytea NOT NULL,
    waits_until timestamptz NOT NULL
);
CREATE INDEX call_waiters_by_call ON call_waiters (call_id);
CREATE INDEX call_waiters_by_request ON call_waiters (request_key);

-- Recent cancellations. A cancellation can overtake its request, which then finds it here.
CREATE TABLE cancelled_requests (
    request_key  bytea PRIMARY KEY,
    cancelled_at timestamptz NOT NULL DEFAULT now()
);
