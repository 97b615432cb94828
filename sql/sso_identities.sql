-- name: UserBySSOIdentity :one
SELECT u.* FROM sso_identities i JOIN users u ON u.id = i.user_id WHERE i.issuer = @issuer AND i.subject = @subject;

-- name: SSOIssuerOf :one
-- Returns the provider that an account is linked to, or an empty string if the account is not linked.
SELECT coalesce((SELECT issuer FROM sso_identities WHERE user_id = @user_id), '')::text;

-- name: LinkSSOIdentity :exec
INSERT INTO sso_identities (user_id, issuer, subject) VALUES (@user_id, @issuer, @subject)
ON CONFLICT (user_id) DO UPDATE SET issuer = excluded.issuer, subject = excluded.subject;

-- name: UnlinkSSOIdentity :exec
DELETE FROM sso_identities WHERE user_id = @user_id;
