-- name: CreateCallPayload :exec
INSERT INTO call_payloads (call_id, account_name, account_label, host, reason, definition, arguments, dialogue)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8);

-- name: CallArguments :one
SELECT arguments FROM call_payloads WHERE call_id = @call_id;

-- name: CallArgumentsSize :one
SELECT coalesce(octet_length(arguments), 0)::bigint FROM call_payloads WHERE call_id = @call_id;

-- name: CallAccount :one
SELECT account_name, account_label FROM call_payloads WHERE call_id = @call_id;

-- name: CallResult :one
-- Returns only the size if the result and the dialogue together are larger than max_size.
SELECT allowed.result, allowed.dialogue, measured.size
FROM (
    SELECT p.call_id, (coalesce(octet_length(p.result), 0) + coalesce(octet_length(p.dialogue), 0))::bigint AS size
    FROM call_payloads p WHERE p.call_id = @call_id
) measured
LEFT JOIN call_payloads allowed ON allowed.call_id = measured.call_id AND measured.size <= @max_size::bigint;

-- name: SetCallResult :exec
UPDATE call_payloads SET result = @result, dialogue = @dialogue WHERE call_id = @call_id;

-- name: CallDialogue :one
SELECT dialogue FROM call_payloads WHERE call_id = @call_id;

-- name: SetCallDialogue :exec
WITH payload AS (UPDATE call_payloads SET dialogue = sqlc.arg(dialogue) WHERE call_id = sqlc.arg(id))
UPDATE calls SET asks = sqlc.arg(asks) WHERE id = sqlc.arg(id);
