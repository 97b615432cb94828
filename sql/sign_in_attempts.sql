-- name: CountSignInAttempt :one
INSERT INTO sign_in_attempts AS a (bucket, attempts, resets_at) VALUES (@bucket, 1, now() + @period::interval)
ON CONFLICT (bucket) DO UPDATE SET
    attempts  = CASE WHEN a.resets_at < now() THEN 1 ELSE a.attempts + 1 END,
    resets_at = CASE WHEN a.resets_at < now() THEN excluded.resets_at ELSE a.resets_at END
RETURNING attempts, resets_at;

-- name: ForgetSignInAttempts :exec
DELETE FROM sign_in_attempts WHERE bucket = ANY (@buckets::bytea[]);

-- name: DeleteOldSignInAttempts :exec
DELETE FROM sign_in_attempts WHERE resets_at < now();
