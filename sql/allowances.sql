-- name: CreateAllowance :exec
INSERT INTO allowances (call_id, caller_id, expires_at) VALUES (@call_id, @caller_id, now() + @lasts::interval)
ON CONFLICT (call_id) DO UPDATE SET expires_at = excluded.expires_at;

-- name: HasAllowance :one
-- An allowance holds only while the account, the tool's definition and the approvers are those of the approved call.
SELECT EXISTS (
    SELECT FROM allowances a JOIN calls c ON c.id = a.call_id
    WHERE a.caller_id = @caller_id AND a.expires_at > now() AND c.agent_id = @agent_id AND c.connection_id = @connection_id
      AND c.server_tool = @server_tool AND c.connection_generation = @generation AND c.definition_hash = @definition_hash
      AND c.panels IS NOT DISTINCT FROM @panels);

-- name: ListAllowances :many
SELECT sqlc.embed(c), a.expires_at FROM allowances a JOIN calls c ON c.id = a.call_id
WHERE c.organization_id = @organization_id AND a.expires_at > now() ORDER BY a.expires_at, c.id;

-- name: DeleteAllowance :execrows
DELETE FROM allowances WHERE call_id = @call_id AND expires_at > now();

-- name: DeleteExpiredAllowances :exec
DELETE FROM allowances WHERE expires_at <= now();

-- name: DropAllowances :exec
-- A step of a restore, since an allowance may have been revoked after the backup was made.
DELETE FROM allowances;
