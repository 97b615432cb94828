-- name: CreateConnection :exec
INSERT INTO connections (
    id, organization_id, owner_id, portable, created_by, shared_with, name, label, masked_url, catalog_key, auth_type,
    header_names, credential, allowed_tools, is_enabled, include_instructions, timeout_seconds, oauth_settings, transport, controls,
    sealed_url, url_entered_by)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22);

-- name: Connection :one
SELECT * FROM connections WHERE id = @id;

-- name: LockConnection :one
SELECT * FROM connections WHERE id = @id FOR NO KEY UPDATE;

-- name: SharedConnectionsByID :many
SELECT * FROM connections WHERE organization_id = @organization_id AND owner_id IS NULL AND id = ANY (@ids::uuid[]);

-- name: SharedConnectionsAt :many
-- Different URLs can have the same masked form, so the caller must open and compare each URL.
SELECT * FROM connections WHERE organization_id = @organization_id AND owner_id IS NULL AND rtrim(masked_url, '/') = @masked_url::text ORDER BY id;

-- name: UnfinishedConnections :many
-- A member's connections at a URL that were made for a sign-in that never succeeded. A sign-in that succeeds raises the
-- generation.
SELECT * FROM connections
WHERE organization_id = @organization_id AND created_by = @created_by AND masked_url = @masked_url AND auth_type = 'oauth' AND generation = 1
ORDER BY id;

-- name: ListSharedConnections :many
-- principals is the reader and their groups, or NULL for a reader who sees every connection.
SELECT * FROM connections
WHERE organization_id = @organization_id AND owner_id IS NULL
  AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[])
ORDER BY name LIMIT @page_size OFFSET @skip;

-- name: CountSharedConnections :one
SELECT count(*) FROM connections
WHERE organization_id = @organization_id AND owner_id IS NULL
  AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[]);

-- name: PersonalConnections :many
-- Within each service, the main account comes first. Accounts whose first sign-in has not succeeded come last.
SELECT * FROM connections
WHERE owner_id = @owner_id::uuid AND (organization_id = @organization_id OR portable)
  AND (sqlc.narg(services)::text[] IS NULL OR catalog_key = ANY (sqlc.narg(services)::text[]))
ORDER BY catalog_key, auth_type = 'oauth' AND generation = 1, made_main_at DESC NULLS LAST, created_at, id;

-- name: ConnectionsOwnedBy :many
SELECT * FROM connections WHERE owner_id = @owner_id::uuid ORDER BY id;

-- name: SiblingConnections :many
-- The other connections whose names a connection must not take. For a personal connection these are its owner's, in
-- every organization. For a shared connection they are the organization's.
SELECT name, label, catalog_key,
    ((organization_id = @organization_id OR portable) AND NOT (auth_type = 'oauth' AND generation = 1))::boolean AS usable_here
FROM connections
WHERE id <> @id AND (owner_id = sqlc.narg(owner_id)::uuid
    OR (sqlc.narg(owner_id)::uuid IS NULL AND owner_id IS NULL AND organization_id = @organization_id));

-- name: UpdateConnection :exec
UPDATE connections SET
    name = $2, label = $3, masked_url = $4, catalog_key = $5, auth_type = $6, header_names = $7, credential = $8,
    generation = $9, allowed_tools = $10, is_enabled = $11, include_instructions = $12, timeout_seconds = $13,
    oauth_settings = $14, portable = $15, made_main_at = $16, organization_id = $17, controls = $18, sealed_url = $19, url_entered_by = $20,
    former_names = CASE WHEN name = $2 OR name = ANY (former_names) THEN former_names ELSE array_append(former_names, name) END,
    -- An account counts as connected from when its first sign-in succeeds.
    created_at = CASE WHEN auth_type = 'oauth' AND generation = 1 AND $9 > 1 THEN now() ELSE created_at END
WHERE id = $1;

-- name: ShareConnection :exec
UPDATE connections SET shared_with = @shared_with WHERE id = @id;

-- name: UnshareConnections :exec
UPDATE connections SET shared_with = array_remove(shared_with, @member::uuid)
WHERE organization_id = @organization_id AND owner_id IS NULL AND @member::uuid = ANY (shared_with);

-- name: ForgetServer :exec
-- What was learnt at one URL says nothing about another URL.
UPDATE connections SET transport = '', offer = NULL, tool_changes = NULL, last_status = NULL, last_error = NULL, last_checked_at = NULL
WHERE id = @id;

-- name: RecordCheck :execrows
-- The generation keeps a slow check of an old URL or credential from being stored for the new URL or credential. A good
-- check lets the connection ask for authorization again, the next time that it needs to.
UPDATE connections SET
    last_status = @status, last_error = sqlc.narg(error), last_checked_at = now(),
    asked_generation = CASE WHEN @status = 'ok' AND NOT challenged THEN 0 ELSE asked_generation END
WHERE id = @id AND generation = @generation AND is_enabled;

-- name: MarkAuthorizationRequested :many
-- Returns no row if authorization has been requested for this generation already, or if the server was never listed.
UPDATE connections SET asked_generation = generation WHERE id = @id AND asked_generation <> generation AND offer IS NOT NULL RETURNING *;

-- name: ConnectionsAuthorizedBy :many
SELECT c.* FROM connections c JOIN grants g ON g.connection_id = c.id
WHERE c.organization_id = @organization_id AND c.owner_id IS NULL AND g.authorized_by = @member AND NOT g.refused;

-- name: RecordOffer :execrows
-- Affects no row if nothing has changed.
UPDATE connections SET offer = @offer, transport = @transport
WHERE id = @id AND generation = @generation AND (offer IS DISTINCT FROM @offer OR transport <> @transport);

-- name: SetToolChanges :exec
UPDATE connections SET tool_changes = @tool_changes WHERE id = @id;

-- name: RecordChallenge :execrows
-- Adds the scopes that a server demanded. Affects no row if the challenge says nothing new.
UPDATE connections SET
    challenged = true, sealed_resource_metadata = @sealed_resource_metadata,
    wanted_scopes = ARRAY(SELECT DISTINCT unnest(wanted_scopes || @scopes::text[]) ORDER BY 1 LIMIT 100)
WHERE id = @id AND generation = @generation AND NOT (challenged AND wanted_scopes @> @scopes::text[]);

-- name: DismissChallenge :exec
UPDATE connections SET challenged = false, wanted_scopes = '{}' WHERE id = @id AND challenged;

-- name: ForgetChallenge :exec
UPDATE connections SET challenged = false, wanted_scopes = '{}', sealed_resource_metadata = NULL WHERE id = @id;

-- name: VoidConnectionsOfClient :many
-- Raising the generation voids the approvals that wait on the connections that signed in with an OAuth client.
UPDATE connections SET generation = generation + 1
WHERE id IN (SELECT connection_id FROM grants WHERE oauth_client_id = @client_id::uuid)
RETURNING *;

-- name: LockConnectionsOfMember :many
SELECT * FROM connections WHERE organization_id = @organization_id AND owner_id = @owner_id::uuid FOR NO KEY UPDATE;

-- name: DeleteConnection :exec
DELETE FROM connections WHERE id = @id;

-- name: DeleteUnfinishedConnection :exec
DELETE FROM connections WHERE id = @id AND generation = 1;

-- name: ConnectedServers :many
-- A member's own accounts, and the organization's connections that the member may see.
SELECT id, organization_id, owner_id, catalog_key, masked_url, sealed_url, url_entered_by, (CASE WHEN label = '' THEN name ELSE label END)::text AS title
FROM connections
WHERE (owner_id = @member::uuid AND (organization_id = @organization_id OR portable))
   OR (owner_id IS NULL AND organization_id = @organization_id
       AND (sqlc.narg(principals)::uuid[] IS NULL OR shared_with IS NULL OR (shared_with || created_by) && sqlc.narg(principals)::uuid[]))
ORDER BY title, id;
