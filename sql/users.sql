-- name: CreateUser :one
INSERT INTO users (id, email, password_hash, deployment_admin) VALUES ($1, $2, $3, $4) RETURNING *;

-- name: CreateServiceAccount :exec
INSERT INTO users (id, email, password_hash, service_account, name) VALUES (@id, '', '', true, @name);

-- name: UserByID :one
SELECT * FROM users WHERE id = @id;

-- name: UserByEmail :one
SELECT * FROM users WHERE email = @email AND NOT service_account;

-- name: ReplacePassword :execrows
UPDATE users SET password_hash = @new_hash WHERE id = @id AND password_hash = @old_hash;

-- name: DescribeUser :one
UPDATE users SET language = coalesce(sqlc.narg(language), language), job = coalesce(sqlc.narg(job), job), works_on = coalesce(sqlc.narg(works_on), works_on)
WHERE id = @id RETURNING *;
