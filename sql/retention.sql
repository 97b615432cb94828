-- An id of version 7 begins with its time, so a range of the primary key finds old rows.

-- name: DeleteOldCalls :execrows
-- A call stays while a person may settle it, while its idempotency key or its allowance lasts, and while a conversation
-- has no other record of how it ended.
DELETE FROM calls WHERE id IN (
    SELECT old.id FROM calls old
    WHERE old.id < @first_kept AND old.ended_at < @before::timestamptz AND old.status <> 'outcome_unknown' AND old.idempotency_key IS NULL
      AND NOT EXISTS (SELECT FROM allowances a WHERE a.call_id = old.id)
      AND NOT EXISTS (SELECT FROM runs r WHERE r.id = old.caller_id AND r.ended_at IS NULL)
      AND NOT EXISTS (SELECT FROM run_uses u WHERE u.run_id = old.caller_id AND u.call_id = old.id AND u.outcome = '')
    ORDER BY old.id LIMIT @batch);

-- name: DeleteOldAuditEvents :execrows
DELETE FROM audit_events WHERE id IN (
    SELECT old.id FROM audit_events old WHERE old.id < @first_kept AND old.created_at < @before::timestamptz ORDER BY old.id LIMIT @batch);

-- name: DeleteOldConversations :execrows
DELETE FROM conversations WHERE updated_at < @before::timestamptz AND id IN (
    SELECT old.id FROM conversations old
    WHERE old.id < @first_kept AND old.updated_at < @before::timestamptz AND NOT EXISTS (
        SELECT FROM runs r WHERE r.conversation_id = old.id AND (r.ended_at IS NULL OR r.ended_at >= @before::timestamptz OR r.idempotency_key IS NOT NULL))
    ORDER BY old.id LIMIT @batch);

-- name: ForgetOldResearchLeads :one
-- A pipeline keeps the hashes of its leads, by which it knows them again.
WITH old AS (
    SELECT l.id, EXISTS (SELECT FROM research_pipelines p WHERE p.id = l.scope_id) AS remembered
    FROM research_leads l WHERE l.record IS NOT NULL AND l.id < @first_kept ORDER BY l.id LIMIT @batch),
emptied AS (UPDATE research_leads SET record = NULL, note = '' WHERE id IN (SELECT id FROM old WHERE remembered)),
deleted AS (DELETE FROM research_leads WHERE id IN (SELECT id FROM old WHERE NOT remembered))
SELECT count(*) FROM old;

-- name: DeleteOldResearchJobs :execrows
-- A job stays while its credits are held, and for as long as a retry or its pipeline's monthly limit could need it.
-- The hashes of what it paid for go with it, unless a pipeline needs them.
WITH gone AS (
    SELECT old.id FROM research_jobs old
    WHERE old.id < @first_kept AND old.ended_at < least(@before::timestamptz, now() - interval '31 days') AND old.charged IS NOT NULL
    ORDER BY old.id LIMIT @batch),
forgotten AS (
    DELETE FROM research_leads l WHERE l.job_id IN (SELECT id FROM gone) AND l.record IS NULL
        AND NOT EXISTS (SELECT FROM research_pipelines p WHERE p.id = l.scope_id))
DELETE FROM research_jobs WHERE id IN (SELECT id FROM gone);
