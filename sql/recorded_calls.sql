-- The writes of the recorded path. One statement stores many calls of one organization.
-- direct_calls.sql says why each batch has a LIMIT.

-- name: RecordCalls :many
-- Inserts each call already marked, with its payload. It passes over a call whose key is taken or that may join a held
-- call. It also passes over a call whose caller, agent or account has ended, which a cache may not show yet.
-- A run ends with the key or grant that started it.
WITH given AS (SELECT
    unnest(@id::uuid[]) AS id, unnest(@attempt_id::uuid[]) AS attempt_id,
    unnest(@agent_id::uuid[]) AS agent_id, unnest(@agent_name::text[]) AS agent_name,
    unnest(@connection_id::uuid[]) AS connection_id, unnest(@generation::integer[]) AS generation,
    unnest(@caller_kind::text[]) AS caller_kind, unnest(@caller_id::uuid[]) AS caller_id, unnest(@caller::jsonb[]) AS caller,
    unnest(@user_id::uuid[]) AS user_id, unnest(@personal::boolean[]) AS personal,
    unnest(@tool::text[]) AS tool, unnest(@server_tool::text[]) AS server_tool, unnest(@read_only::boolean[]) AS read_only,
    unnest(@request_hash::bytea[]) AS request_hash, unnest(@arguments_hash::bytea[]) AS arguments_hash,
    unnest(@definition_hash::bytea[]) AS definition_hash, unnest(@idempotency_key::text[]) AS idempotency_key,
    unnest(@may_join::boolean[]) AS may_join, unnest(@price::bigint[]) AS price, unnest(@repeatable::boolean[]) AS repeatable,
    unnest(@wake_workflow::text[]) AS wake_workflow, unnest(@retry_for::interval[]) AS retry_for,
    unnest(@account_name::text[]) AS account_name, unnest(@account_label::text[]) AS account_label,
    unnest(@host::text[]) AS host, unnest(@reason::jsonb[]) AS reason, unnest(@definition::bytea[]) AS definition,
    unnest(@arguments::bytea[]) AS arguments, unnest(@dialogue::bytea[]) AS dialogue
    LIMIT cardinality(@id::uuid[])
), stored AS (
    INSERT INTO calls (
        id, attempt_id, organization_id, agent_id, agent_name, connection_id, connection_generation, caller_kind, caller_id,
        caller, user_id, personal, tool, server_tool, read_only, request_hash, arguments_hash, definition_hash,
        idempotency_key, price, repeatable, wake_workflow, retry_for, status, durable, without_workflow, due_at)
    SELECT
        g.id, g.attempt_id, @organization_id::uuid, g.agent_id, g.agent_name, g.connection_id, g.generation, g.caller_kind,
        g.caller_id, g.caller, g.user_id, g.personal, g.tool, g.server_tool, g.read_only, g.request_hash, g.arguments_hash,
        g.definition_hash, nullif(g.idempotency_key, ''), g.price, g.repeatable, g.wake_workflow, g.retry_for,
        'running', true, true, clock_timestamp() + @lease::interval
    FROM given g
    WHERE CASE g.caller_kind
            WHEN 'key' THEN (SELECT true FROM api_keys k WHERE k.id = g.caller_id)
            WHEN 'oauth' THEN (SELECT true FROM client_grants o WHERE o.id = g.caller_id)
            WHEN 'run' THEN (
                SELECT r.ended_at IS NULL AND CASE r.starter_kind
                    WHEN 'key' THEN (SELECT true FROM api_keys rk WHERE rk.id = r.starter_id)
                    WHEN 'oauth' THEN (SELECT true FROM client_grants ro WHERE ro.id = r.starter_id)
                    ELSE true END
                FROM runs r WHERE r.id = g.caller_id)
            ELSE true END
      -- A membership takes its keys and grants with it.
      AND (g.caller_kind IN ('key', 'oauth')
          OR (SELECT true FROM memberships m WHERE m.organization_id = @organization_id::uuid AND m.user_id = g.user_id))
      AND (SELECT true FROM agents a WHERE a.id = g.agent_id)
      AND (g.connection_id = '00000000-0000-0000-0000-000000000000'
          OR (SELECT n.is_enabled AND n.generation = g.generation FROM connections n WHERE n.id = g.connection_id))
      AND (NOT g.may_join OR (
          SELECT true FROM calls c
          WHERE c.joinable AND c.caller_id = g.caller_id AND c.connection_id = g.connection_id AND c.request_hash = g.request_hash) IS NULL)
    ON CONFLICT (organization_id, caller_id, idempotency_key) WHERE idempotency_key IS NOT NULL DO NOTHING
    RETURNING calls.id, calls.created_at
), payloads AS (
    INSERT INTO call_payloads (call_id, account_name, account_label, host, reason, definition, arguments, dialogue)
    SELECT g.id, g.account_name, g.account_label, g.host, g.reason, g.definition, g.arguments, g.dialogue
    FROM given g JOIN stored s ON s.id = g.id
)
SELECT stored.id, stored.created_at FROM stored;

-- name: DeleteRefusedCalls :exec
-- Takes back, in the transaction that inserted them, the calls whose price could not be reserved.
DELETE FROM calls WHERE id = ANY (@ids::uuid[]);

-- name: EndRecordedCalls :many
-- Does what EndSentCall and SetCallResult do, for many calls at once. It leaves out a call whose attempt has lost the mark.
WITH given AS (SELECT
    unnest(@id::uuid[]) AS id, unnest(@attempt_id::uuid[]) AS attempt_id, unnest(@status::text[]) AS status,
    unnest(@error::jsonb[]) AS error, unnest(@ran::boolean[]) AS ran,
    unnest(@result::bytea[]) AS result, unnest(@dialogue::bytea[]) AS dialogue
    LIMIT cardinality(@id::uuid[])
), ended AS (
    UPDATE calls SET
        status = g.status, error = g.error, ended_at = now(), without_workflow = false,
        attempt_id = CASE WHEN g.ran THEN calls.attempt_id END
    FROM given g
    WHERE calls.id = g.id AND calls.attempt_id = g.attempt_id AND calls.status IN ('running', 'outcome_unknown')
    RETURNING calls.id, calls.ended_at, g.result, g.dialogue
), results AS (
    UPDATE call_payloads SET result = e.result, dialogue = e.dialogue FROM ended e WHERE call_payloads.call_id = e.id
)
SELECT ended.id, ended.ended_at FROM ended;

-- name: HandOverCall :execrows
-- The transaction that runs this also starts the call's workflow.
UPDATE calls SET without_workflow = false WHERE id = @id;

-- name: HandOverAbandonedCalls :many
-- Does what HandOverCall does, for the calls whose process has not been heard of in time.
-- After a restart of Postgres, the senders of earlier calls get a grace period to renew their leases.
UPDATE calls SET without_workflow = false
WHERE id = ANY (ARRAY(
    SELECT c.id FROM calls c
    WHERE c.without_workflow AND c.due_at <= now()
      AND (c.created_at > pg_postmaster_start_time() OR now() >= pg_postmaster_start_time() + @grace::interval)
    ORDER BY c.due_at LIMIT @batch FOR UPDATE SKIP LOCKED))
RETURNING id;
