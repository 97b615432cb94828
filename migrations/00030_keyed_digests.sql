-- +goose Up

-- A plain hash of a call's arguments or of a run's prompt lets whoever has a copy of the database confirm a guess.
-- Those hashes that are still of use wait in unsealed_values to be keyed, and the rest are dropped.
INSERT INTO unsealed_values (field, row_id, organization_id, value)
SELECT 'calls.arguments_hash', id, organization_id, encode(arguments_hash, 'hex') FROM calls
WHERE arguments_hash IS NOT NULL AND (ended_at IS NULL OR ended_at > now() - interval '1 day' OR status = 'outcome_unknown')
UNION ALL
SELECT 'calls.request_hash', id, organization_id, encode(request_hash, 'hex') FROM calls
WHERE request_hash IS NOT NULL AND (idempotency_key IS NOT NULL OR joinable)
UNION ALL
SELECT 'runs.request_hash', id, organization_id, encode(request_hash, 'hex') FROM runs WHERE idempotency_key IS NOT NULL;

-- Replacing a column rewrites no row, which emptying it would.
ALTER TABLE calls DROP COLUMN arguments_hash;
ALTER TABLE calls DROP COLUMN request_hash;
ALTER TABLE calls ADD COLUMN arguments_hash bytea;
ALTER TABLE calls ADD COLUMN request_hash bytea;
CREATE INDEX calls_by_arguments ON calls (arguments_hash, connection_id, server_tool, ended_at) WHERE arguments_hash IS NOT NULL;
CREATE UNIQUE INDEX calls_joinable ON calls (caller_id, connection_id, request_hash) WHERE joinable;

ALTER TABLE runs DROP COLUMN request_hash;
ALTER TABLE runs ADD COLUMN request_hash bytea;
