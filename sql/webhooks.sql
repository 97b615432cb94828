-- name: CreateWebhook :one
INSERT INTO webhooks (id, organization_id, name, host, format, kinds, secret) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING *;

-- name: Webhook :one
SELECT * FROM webhooks WHERE organization_id = @organization_id AND id = @id;

-- name: Webhooks :many
SELECT * FROM webhooks WHERE organization_id = @organization_id ORDER BY id;

-- name: WebhooksFor :many
SELECT id FROM webhooks WHERE organization_id = @organization_id AND @kind::text = ANY (kinds) FOR KEY SHARE;

-- name: UpdateWebhook :one
UPDATE webhooks SET name = coalesce(sqlc.narg(name), name), kinds = coalesce(sqlc.narg(kinds)::text[], kinds)
WHERE organization_id = @organization_id AND id = @id RETURNING *;

-- name: RecordWebhookTry :exec
UPDATE webhooks SET last_tried_at = now(), last_error = @error WHERE id = @id;

-- name: DeleteWebhook :one
DELETE FROM webhooks WHERE organization_id = @organization_id AND id = @id RETURNING name;
