-- name: ToolPins :one
SELECT definitions FROM tool_pins WHERE connection_id = @connection_id;

-- name: SetToolPins :exec
INSERT INTO tool_pins (connection_id, definitions) VALUES ($1, $2) ON CONFLICT (connection_id) DO UPDATE SET definitions = excluded.definitions;

-- name: DeleteToolPins :exec
DELETE FROM tool_pins WHERE connection_id = @connection_id;
