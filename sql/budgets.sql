-- name: SetBudget :exec
INSERT INTO budgets (organization_id, agent_id, monthly, per_run) VALUES ($1, $2, $3, $4)
ON CONFLICT (organization_id, coalesce(agent_id, organization_id)) DO UPDATE SET monthly = excluded.monthly, per_run = excluded.per_run;

-- name: BudgetsOver :many
-- The organization's and one agent's, each with what has been spent against it.
SELECT b.agent_id, b.monthly, b.per_run, (
    SELECT coalesce(sum(s.cost), 0) FROM spend s
    WHERE s.organization_id = b.organization_id AND s.day >= @since AND (b.agent_id IS NULL OR s.agent_id = b.agent_id))::bigint AS spent
FROM budgets b WHERE b.organization_id = @organization_id AND (b.agent_id IS NULL OR b.agent_id = @agent_id::uuid);
