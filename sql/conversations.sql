-- name: CreateConversation :exec
INSERT INTO conversations (id, organization_id, agent_id, agent_name, user_id, starter_id, is_test, by_routine, via_agent_id, private, title, project_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12);

-- name: Conversation :one
SELECT * FROM conversations WHERE organization_id = @organization_id AND id = @id;

-- name: TouchConversation :exec
UPDATE conversations SET updated_at = now(), private = private OR @private::boolean WHERE id = @id;

-- name: SetConversationZone :exec
UPDATE conversations SET zone = @zone WHERE id = @id;

-- name: FillConversationZone :exec
UPDATE conversations SET zone = @zone WHERE id = @id AND zone = '';

-- name: RunZone :one
SELECT c.zone FROM runs r JOIN conversations c ON c.id = r.conversation_id WHERE r.id = @id;

-- name: MemberZone :one
-- The zone of the latest conversation that a member began in person.
SELECT zone FROM conversations
WHERE organization_id = @organization_id AND user_id = @user_id AND zone <> '' AND starter_id = user_id AND NOT by_routine
  AND via_agent_id = '00000000-0000-0000-0000-000000000000'
ORDER BY updated_at DESC LIMIT 1;

-- name: MakeConversationPrivate :exec
UPDATE conversations SET private = true WHERE id = @id AND NOT private;

-- name: AddConversationSources :exec
UPDATE conversations SET sources = ARRAY(SELECT DISTINCT unnest(sources || @sources::uuid[])) WHERE id = @id;

-- name: ListConversations :many
SELECT * FROM conversations
WHERE organization_id = @organization_id AND user_id = @user_id AND NOT by_routine
  AND @caller_id::uuid IN (user_id, starter_id) AND (@personal::boolean OR NOT private)
  AND (sqlc.narg(agent_id)::uuid IS NULL OR agent_id = sqlc.narg(agent_id))
  AND (sqlc.narg(project_id)::uuid IS NULL OR project_id = sqlc.narg(project_id))
ORDER BY updated_at DESC LIMIT @page_size OFFSET @skip;

-- name: CountConversations :one
SELECT count(*) FROM conversations
WHERE organization_id = @organization_id AND user_id = @user_id AND NOT by_routine
  AND @caller_id::uuid IN (user_id, starter_id) AND (@personal::boolean OR NOT private)
  AND (sqlc.narg(agent_id)::uuid IS NULL OR agent_id = sqlc.narg(agent_id))
  AND (sqlc.narg(project_id)::uuid IS NULL OR project_id = sqlc.narg(project_id));

-- name: DeleteConversation :execrows
DELETE FROM conversations c WHERE c.id = @id AND NOT EXISTS (SELECT FROM runs WHERE conversation_id = c.id AND ended_at IS NULL);

-- name: DeleteOldConversations :execrows
DELETE FROM conversations WHERE updated_at < @before::timestamptz AND id IN (
    SELECT old.id FROM conversations old
    WHERE old.id < @first_kept AND old.updated_at < @before::timestamptz AND NOT EXISTS (
        SELECT FROM runs r WHERE r.conversation_id = old.id AND (r.ended_at IS NULL OR r.ended_at >= @before::timestamptz OR r.idempotency_key IS NOT NULL))
    ORDER BY old.id LIMIT @batch);
