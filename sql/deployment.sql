-- name: ClaimMasterKey :one
-- The first start records its key; every start learns which key that was.
UPDATE deployment SET master_key_id = coalesce(nullif(master_key_id, ''), @key_id::text) RETURNING master_key_id;

-- name: Lock :exec
-- Held until the transaction ends.
SELECT pg_advisory_xact_lock(hashtextextended(@name::text, 0));

-- name: Announce :exec
SELECT pg_notify('sluice', @topic::text);

-- name: MasterKeyID :one
SELECT master_key_id FROM deployment;

-- name: SetMasterKeyID :exec
UPDATE deployment SET master_key_id = @key_id;

-- name: ClaimStateKey :one
UPDATE deployment SET state_key = coalesce(state_key, @sealed::bytea) RETURNING state_key;

-- name: ShareDatabase :one
-- Held until the connection ends. Locks with two numbers are apart from those of Lock, which have one.
SELECT pg_try_advisory_lock_shared(hashtext('sluice'), 0);

-- name: TakeDatabase :one
-- Held until the transaction ends.
SELECT pg_try_advisory_xact_lock(hashtext('sluice'), 0);
