-- name: CreateCallPayload :exec
INSERT INTO call_payloads (call_id, account_name, account_label, host, reason, definition, arguments)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: CallArguments :one
SELECT arguments FROM call_payloads WHERE call_id = @call_id;

-- name: CallResult :one
SELECT result FROM call_payloads WHERE call_id = @call_id;

-- name: SetCallResult :exec
UPDATE call_payloads SET result = @result WHERE call_id = @call_id;
