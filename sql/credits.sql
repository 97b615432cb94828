-- name: AddCreditEntry :one
INSERT INTO credit_entries (organization_id, kind, amount, about, actor, hold_id, user_id, agent_id, month)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING *;

-- name: ListCreditEntries :many
SELECT * FROM credit_entries WHERE organization_id = @organization_id AND id < @before ORDER BY id DESC LIMIT @page_size;

-- name: CreditBalance :one
SELECT available, reserved FROM credit_balances WHERE organization_id = @organization_id;

-- name: LockCreditBalance :one
SELECT available FROM credit_balances WHERE organization_id = @organization_id FOR UPDATE;

-- name: CreditHolders :many
-- Lists every member and agent that has a cap or has used credits in the month.
SELECT h.id, (a.id IS NOT NULL)::boolean AS is_agent, coalesce(a.draft ->> 'name', nullif(m.email, ''), m.name, '')::text AS name,
    c.monthly, coalesce(u.used, 0)::bigint AS used
FROM (
    SELECT holder_id AS id FROM credit_caps WHERE credit_caps.organization_id = sqlc.arg(organization_id)
    UNION SELECT holder_id FROM credit_usage WHERE credit_usage.organization_id = sqlc.arg(organization_id) AND credit_usage.month = sqlc.arg(month)
) h
LEFT JOIN credit_caps c ON c.organization_id = sqlc.arg(organization_id) AND c.holder_id = h.id
LEFT JOIN credit_usage u ON u.organization_id = sqlc.arg(organization_id) AND u.month = sqlc.arg(month) AND u.holder_id = h.id
LEFT JOIN agents a ON a.id = h.id
LEFT JOIN members m ON m.organization_id = sqlc.arg(organization_id) AND m.id = h.id
WHERE a.id IS NOT NULL OR m.id IS NOT NULL
ORDER BY used DESC, name, h.id;

-- name: CreditStanding :one
-- Returns the monthly cap of a member or an agent, and the credits that it has used in the month.
SELECT c.monthly, coalesce(u.used, 0)::bigint AS used FROM organizations o
LEFT JOIN credit_caps c ON c.organization_id = o.id AND c.holder_id = @holder_id
LEFT JOIN credit_usage u ON u.organization_id = o.id AND u.month = @month AND u.holder_id = @holder_id
WHERE o.id = @organization_id;

-- name: SetCreditCap :exec
INSERT INTO credit_caps (organization_id, holder_id, monthly) VALUES ($1, $2, $3)
ON CONFLICT (organization_id, holder_id) DO UPDATE SET monthly = excluded.monthly;

-- name: DeleteCreditCap :exec
DELETE FROM credit_caps WHERE organization_id = @organization_id AND holder_id = @holder_id;

-- name: CloseCreditHold :exec
-- Settles the part of a hold that was spent, and releases the rest.
INSERT INTO credit_entries (organization_id, kind, amount, about, actor, hold_id, user_id, agent_id, month)
SELECT e.organization_id, part.kind, part.amount, e.about, e.actor, e.hold_id, e.user_id, e.agent_id, e.month
FROM credit_entries e, LATERAL (SELECT 'settle' AS kind, @spent::bigint AS amount UNION ALL SELECT 'release', e.amount - @spent::bigint) part
WHERE e.hold_id = @hold_id::uuid AND e.kind = 'reserve' AND part.amount <> 0;

-- name: CappedHolders :many
-- Returns those of some members and agents that have a cap, with what the cap leaves of the month.
SELECT c.holder_id, (c.monthly - coalesce(u.used, 0))::bigint AS remaining FROM credit_caps c
LEFT JOIN credit_usage u ON u.organization_id = c.organization_id AND u.month = @month AND u.holder_id = c.holder_id
WHERE c.organization_id = @organization_id AND c.holder_id = ANY (@holder_ids::uuid[]);

-- name: AddReservations :exec
INSERT INTO credit_entries (organization_id, kind, month, hold_id, amount, about, actor, user_id, agent_id)
SELECT
    @organization_id::uuid, 'reserve', @month::timestamptz, unnest(@hold_id::uuid[]), unnest(@amount::bigint[]),
    unnest(@about::text[]), unnest(@actor::text[]), unnest(@user_id::uuid[]),
    nullif(unnest(@agent_id::uuid[]), '00000000-0000-0000-0000-000000000000');
