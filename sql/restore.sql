-- What a restore does to the work that was open in its backup. The old deployment may have carried any of it on.

-- name: DoubtOpenCalls :execrows
-- The held call of a run or a research job goes too, since nothing is sent once that has ended. The mark says that it may have been sent.
UPDATE calls SET
    status = 'outcome_unknown', error = @error, ended_at = now(), attempt_id = coalesce(attempt_id, gen_random_uuid()),
    may_have_run = may_have_run OR status = 'awaiting_approval', waits_for = '', asks = false, told = true
WHERE ended_at IS NULL AND (status = 'running' OR caller_kind IN ('run', 'job') OR expires_at <= now());

-- name: DoubtHeldCalls :many
UPDATE calls SET may_have_run = true, remind_at = CASE WHEN remind_at > now() THEN remind_at END
WHERE status = 'awaiting_approval' RETURNING id;

-- name: FailOpenRuns :execrows
-- A tool that the model had asked for may have been called since, though no call is known.
WITH uses AS (
    UPDATE run_uses SET awaits = '', outcome = 'outcome_unknown'
    WHERE outcome = '' AND call_id IS NULL AND run_id IN (SELECT id FROM runs WHERE ended_at IS NULL))
UPDATE runs SET status = 'failed', error = @error, ended_at = now(), revision = revision + 1 WHERE ended_at IS NULL;

-- name: PauseActiveRoutines :execrows
UPDATE routines SET status = 'paused', next_run_at = NULL WHERE status = 'active';

-- name: EndOpenResearchJobs :many
-- Each one's workflow then settles its credits, unless a vendor's call is in doubt.
UPDATE research_jobs j SET
    status = CASE WHEN j.delivered > 0 THEN 'PARTIAL' ELSE 'FAILED' END, stop_reason = 'restored', detail = @detail, ended_at = now(),
    doubted_call_id = (SELECT c.id FROM calls c WHERE c.durable AND c.caller_id = j.id AND c.status = 'outcome_unknown' LIMIT 1)
WHERE j.ended_at IS NULL RETURNING j.id;

-- name: PauseActivePipelines :execrows
UPDATE research_pipelines SET status = 'paused', approved_at = NULL, next_run_at = NULL WHERE status = 'active';

-- name: FailOpenDocuments :exec
-- Embedding costs money, and a retry goes on from where each stands.
UPDATE documents SET status = 'failed', error = @error, can_retry = true WHERE status NOT IN ('ready', 'failed');

-- name: FailOpenConsents :exec
UPDATE consents SET status = 'failed', secret = NULL, error = @error WHERE secret IS NOT NULL;

-- name: DropSessions :execrows
WITH resets AS (DELETE FROM password_resets), links AS (DELETE FROM setup_links), attempts AS (DELETE FROM sso_attempts)
DELETE FROM sessions;

-- name: DropClientTokens :exec
WITH requests AS (DELETE FROM client_requests)
DELETE FROM client_tokens;

-- name: DropIdleClientGrants :exec
-- Without tokens a grant lets nobody in. It stays where it is the authority of a call that may yet be sent, or of a routine.
DELETE FROM client_grants g
WHERE NOT EXISTS (SELECT FROM calls c WHERE c.caller_id = g.id AND c.durable AND c.status IN ('awaiting_approval', 'outcome_unknown'))
  AND NOT EXISTS (SELECT FROM routines r WHERE r.creator_id = g.id);

-- name: DropAllowances :exec
DELETE FROM allowances;

-- name: DropDeliveries :execrows
DELETE FROM deliveries;

-- name: DropRevocations :execrows
DELETE FROM revocations;

-- name: DropOutbox :exec
DELETE FROM outbox;
