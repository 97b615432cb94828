-- name: CreateAuditEvent :exec
INSERT INTO audit_events (id, organization_id, actor_kind, actor_id, actor, address, action, target, outcome, detail)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: SearchAuditEvents :many
SELECT * FROM audit_events
WHERE organization_id = @organization_id AND id < @before
  AND (@action::text = '' OR action = @action) AND (outcome = @outcome OR @outcome = '')
  AND (@target::text = '' OR target = @target)
  AND (@actor::text = '' OR actor_id::text = lower(@actor) OR strpos(lower(actor), lower(@actor)) > 0)
  AND (@words::text = '' OR strpos(lower(concat_ws(E'\n', action, actor, address, target, detail)), lower(@words)) > 0)
  AND (sqlc.narg(since)::timestamptz IS NULL OR created_at >= sqlc.narg(since))
  AND (sqlc.narg(until)::timestamptz IS NULL OR created_at < sqlc.narg(until))
ORDER BY id DESC LIMIT @page_size;

-- name: AuditEventsBy :many
SELECT * FROM audit_events WHERE organization_id = @organization_id AND actor_id = ANY (@actors::uuid[])
ORDER BY id DESC LIMIT @page_size;

-- name: AuditEverywhere :exec
-- Records in every organization's log what a command did to the whole deployment.
INSERT INTO audit_events (id, organization_id, actor_kind, actor_id, actor, address, action, target, outcome, detail)
SELECT new_id(), o.id, 'command', '00000000-0000-0000-0000-000000000000', @command::text, '', @action::text, '', 'done', @detail::text FROM organizations o;

-- name: DeleteOldAuditEvents :execrows
DELETE FROM audit_events WHERE id IN (
    SELECT old.id FROM audit_events old WHERE old.id < @first_kept AND old.created_at < @before::timestamptz ORDER BY old.id LIMIT @batch);
