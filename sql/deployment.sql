-- name: ClaimMasterKey :one
-- The first start records its key; every start learns which key that was.
UPDATE deployment SET master_key_id = coalesce(nullif(master_key_id, ''), @key_id::text) RETURNING master_key_id;

-- name: AuthorityVersion :one
SELECT authority_version FROM deployment;

-- name: BumpAuthority :exec
UPDATE deployment SET authority_version = authority_version + 1;

-- name: Lock :exec
-- Held until the transaction ends.
SELECT pg_advisory_xact_lock(hashtextextended(@name::text, 0));

-- name: Announce :exec
SELECT pg_notify('sluice', @topic::text);
