-- name: CreateRunPayload :exec
INSERT INTO run_payloads (run_id, spec, prompt) VALUES ($1, $2, $3);

-- name: RunTexts :one
SELECT prompt, output FROM run_payloads WHERE run_id = @run_id;

-- name: SetRunOutput :exec
UPDATE run_payloads SET output = @output WHERE run_id = @run_id;
