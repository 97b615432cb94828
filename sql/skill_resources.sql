-- name: SaveSkillResource :one
INSERT INTO skill_resources (id, skill_id, name, content) VALUES ($1, $2, $3, $4)
ON CONFLICT (skill_id, name) DO UPDATE SET content = excluded.content, updated_at = now()
RETURNING *;

-- name: SkillResources :many
SELECT id, name, octet_length(content)::integer AS size, updated_at FROM skill_resources WHERE skill_id = @skill_id ORDER BY name;

-- name: SkillResource :one
SELECT r.* FROM skill_resources r JOIN materials m ON m.id = r.skill_id WHERE m.organization_id = @organization_id AND r.id = @id;

-- name: DeleteSkillResource :exec
DELETE FROM skill_resources WHERE id = @id;
