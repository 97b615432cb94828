-- name: SetBudget :exec
INSERT INTO budgets (organization_id, agent_id, monthly, per_run) VALUES ($1, $2, $3, $4)
ON CONFLICT (organization_id, coalesce(agent_id, organization_id)) DO UPDATE SET monthly = excluded.monthly, per_run = excluded.per_run;

-- name: Budget :one
-- Returns an agent's budget. An agent id of all zeros stands for the organization.
SELECT monthly, per_run FROM budgets
WHERE organization_id = @organization_id AND coalesce(agent_id, '00000000-0000-0000-0000-000000000000') = @agent_id::uuid;

-- name: BudgetsOver :many
-- Returns the budgets of the organization and of one agent, each with what counts against it in the month and in one
-- run. This is a single statement, so that a request that settles meanwhile counts either as reserved or as spent.
SELECT b.agent_id, b.monthly, b.per_run,
    (SELECT coalesce(sum(s.cost), 0) FROM spend s
     WHERE s.organization_id = b.organization_id AND s.day >= @since AND (b.agent_id IS NULL OR s.agent_id = b.agent_id))::bigint AS month_spent,
    coalesce(sum(v.amount) FILTER (WHERE v.day >= @since AND v.leased_until > now()), 0)::bigint AS month_reserved,
    coalesce(sum(v.amount) FILTER (WHERE v.day >= @since AND v.leased_until <= now()), 0)::bigint AS month_unconfirmed,
    (SELECT coalesce(sum(r.cost), 0) FROM runs r WHERE r.id = @run_id::uuid)::bigint AS run_spent,
    coalesce(sum(v.amount) FILTER (WHERE v.run_id = @run_id::uuid AND v.leased_until > now()), 0)::bigint AS run_reserved,
    coalesce(sum(v.amount) FILTER (WHERE v.run_id = @run_id::uuid AND v.leased_until <= now()), 0)::bigint AS run_unconfirmed
FROM budgets b
LEFT JOIN reservations v ON v.organization_id = b.organization_id AND (b.agent_id IS NULL OR v.agent_id = b.agent_id)
WHERE b.organization_id = @organization_id AND (b.agent_id IS NULL OR b.agent_id = @agent_id::uuid)
GROUP BY b.organization_id, b.agent_id, b.monthly, b.per_run
ORDER BY b.agent_id NULLS FIRST;
