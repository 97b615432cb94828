package budget

import (
	"cmp"
	"context"
	"math"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/model/reservation"
)

// Budget is what an organization or an agent may spend, in US dollars. Null is no limit.
type Budget struct {
	Monthly *float64 `json:"monthly" required:"false" nullable:"true" minimum:"0" maximum:"1000000000"`
	PerRun  *float64 `json:"per_run" required:"false" nullable:"true" minimum:"0" maximum:"1000000000"`
}

// AgentBudget is the input of SetAgentBudget.
type AgentBudget struct {
	ID uuid.UUID `json:"id" path:"id"`
	Budget
}

var (
	needsRead   = []op.Permission{op.RunsView, op.CreditsManage}
	needsManage = []op.Permission{op.CreditsManage}
)

// The operations on budgets. They are no part of a spec, so that publishing cannot raise one.
var (
	GetBudget = op.Operation[op.Nothing, Budget]{
		Name: "get_budget", Route: "GET /budget", Needs: needsRead, ReadOnly: true,
		Summary: "Read the organization's budget.",
	}
	SetBudget = op.Operation[Budget, Budget]{
		Name: "set_budget", Route: "PUT /budget", Needs: needsManage,
		Summary: "Limit what all runs may cost in a month, and what any one may. It holds from the next request to a model.",
	}
	GetAgentBudget = op.Operation[op.ByID, Budget]{
		Name: "get_agent_budget", Route: "GET /agents/{id}/budget", Needs: needsRead, ReadOnly: true,
		Summary: "Read an agent's budget.",
	}
	SetAgentBudget = op.Operation[AgentBudget, Budget]{
		Name: "set_agent_budget", Route: "PUT /agents/{id}/budget", Needs: needsManage,
		Summary: "Limit what an agent's runs may cost. The organization's budget holds as well.",
	}
)

func toDollars(stored *int64) *float64 {
	if stored == nil {
		return nil
	}
	return new(float64(*stored) / billion)
}

func toBillionths(dollars *float64) *int64 {
	if dollars == nil {
		return nil
	}
	return new(int64(math.Round(*dollars * billion)))
}

func describeLimit(stored *int64) string {
	if stored == nil {
		return "no limit"
	}
	return reservation.Dollars(*stored)
}

func (s *Service) getBudget(ctx context.Context, r *op.Request, _ op.Nothing) (Budget, error) {
	return s.readBudget(ctx, r.Actor.OrganizationID, uuid.Nil)
}

func (s *Service) getAgentBudget(ctx context.Context, r *op.Request, in op.ByID) (Budget, error) {
	if _, err := s.agents.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return Budget{}, err
	}
	return s.readBudget(ctx, r.Actor.OrganizationID, in.ID)
}

func (s *Service) readBudget(ctx context.Context, organization, agent uuid.UUID) (Budget, error) {
	row, err := s.db.Budget(ctx, organization, agent)
	if store.NoRows(err) {
		return Budget{}, nil
	}
	return Budget{toDollars(row.Monthly), toDollars(row.PerRun)}, err
}

func (s *Service) setBudget(ctx context.Context, r *op.Request, in Budget) (Budget, error) {
	if r.Actor.AgentIDs != nil {
		return Budget{}, fault.NewFrom(fault.Forbidden, i18n.Verbatim("A key that is limited to some agents cannot set the organization's budget."))
	}
	return in, r.Commit(ctx, func(tx *store.Tx) error { return in.save(ctx, r, tx, nil, "The organization") })
}

func (s *Service) setAgentBudget(ctx context.Context, r *op.Request, in AgentBudget) (Budget, error) {
	return in.Budget, r.Commit(ctx, func(tx *store.Tx) error {
		a, err := s.agents.Find(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		return in.save(ctx, r, tx, &a.ID, a.Name)
	})
}

func (b Budget) save(ctx context.Context, r *op.Request, tx *store.Tx, agent *uuid.UUID, holder string) error {
	row := db.SetBudgetParams{OrganizationID: r.Actor.OrganizationID, AgentID: agent, Monthly: toBillionths(b.Monthly), PerRun: toBillionths(b.PerRun)}
	r.About(*cmp.Or(agent, &row.OrganizationID), "%s: %s a month, %s a run", holder, describeLimit(row.Monthly), describeLimit(row.PerRun))
	return tx.SetBudget(ctx, row)
}
