-- name: CreateVote :execrows
INSERT INTO call_votes (call_id, user_id, voter, allow_minutes) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING;

-- name: Votes :many
SELECT * FROM call_votes WHERE call_id = ANY (@call_ids::uuid[]) ORDER BY created_at;

-- name: DeleteVotes :exec
DELETE FROM call_votes WHERE call_id = @call_id;
