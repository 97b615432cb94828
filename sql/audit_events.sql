-- name: CreateAuditEvent :exec
INSERT INTO audit_events (id, organization_id, actor_kind, actor_id, actor, address, action, target, outcome, detail)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: ListAuditEvents :many
SELECT * FROM audit_events WHERE organization_id = @organization_id AND id < @before ORDER BY id DESC LIMIT @page_size;

-- name: AuditEventsBy :many
SELECT * FROM audit_events WHERE organization_id = @organization_id AND actor_id = ANY (@actors::uuid[])
ORDER BY id DESC LIMIT @page_size;
