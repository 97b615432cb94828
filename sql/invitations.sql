-- name: DeleteInvitationTo :exec
DELETE FROM invitations WHERE organization_id = @organization_id AND email = @email;

-- name: CreateInvitation :one
INSERT INTO invitations (id, organization_id, invited_by, email, role, token_hash, expires_at)
VALUES ($1, $2, $3, $4, $5, $6, $7)
RETURNING *;

-- name: InvitationByToken :one
SELECT i.id, i.organization_id, i.email, i.role, o.name AS organization_name
FROM invitations i JOIN organizations o ON o.id = i.organization_id
WHERE i.token_hash = @token_hash AND i.expires_at > now();

-- name: InvitedRole :one
SELECT role FROM invitations WHERE organization_id = @organization_id AND email = @email AND expires_at > now();

-- name: ListInvitations :many
SELECT * FROM invitations WHERE organization_id = @organization_id AND expires_at > now()
ORDER BY email LIMIT @page_size OFFSET @skip;

-- name: CountInvitations :one
SELECT count(*) FROM invitations WHERE organization_id = @organization_id AND expires_at > now();

-- name: DeleteInvitation :one
DELETE FROM invitations WHERE organization_id = @organization_id AND id = @id RETURNING email, role;

-- name: DeleteInvitationsBy :exec
DELETE FROM invitations WHERE organization_id = @organization_id AND invited_by = @invited_by;

-- name: DeleteExpiredInvitations :exec
DELETE FROM invitations WHERE expires_at < now();

-- name: InvitationsTo :many
SELECT * FROM invitations WHERE email = @email AND expires_at > now() ORDER BY id;
