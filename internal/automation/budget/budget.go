package budget

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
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

// The operations on budgets. A budget is not part of an agent's spec, so that publishing cannot raise it.
var (
	GetBudget = op.Operation[op.Nothing, Budget]{
		Name: "get_budget", Route: "GET /budget", Needs: needsRead, ReadOnly: true,
		Summary: "Read the organization's budget.",
	}
	SetBudget = op.Operation[Budget, Budget]{
		Name: "set_budget", Route: "PUT /budget", Needs: needsManage,
		Summary: "Limit what all runs may cost in a month, and what any one may. " +
			"It holds from the next request to a model.",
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

func (s *Service) getBudget(ctx context.Context, r *op.Request, _ op.Nothing) (Budget, error) {
	return s.readBudget(ctx, r.Actor.OrganizationID, uuid.Nil)
}

func (s *Service) getAgentBudget(ctx context.Context, r *op.Request, in op.ByID) (Budget, error) {
	if _, err := s.agents.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return Budget{}, err
	}
	return s.readBudget(ctx, r.Actor.OrganizationID, in.ID)
}

// readBudget reads an agent's budget, or for uuid.Nil the organization's. A budget that was never set has no limits.
func (s *Service) readBudget(ctx context.Context, organization, agentID uuid.UUID) (Budget, error) {
	row, err := s.db.Budget(ctx, organization, agentID)
	if store.NoRows(err) {
		return Budget{}, nil
	}
	if err != nil {
		return Budget{}, fmt.Errorf("read the budget: %w", err)
	}
	return Budget{Monthly: limitInDollars(row.Monthly), PerRun: limitInDollars(row.PerRun)}, nil
}

func (s *Service) setBudget(ctx context.Context, r *op.Request, in Budget) (Budget, error) {
	if r.Actor.AgentIDs != nil {
		reason := i18n.Verbatim("A key that is limited to some agents cannot set the organization's budget.")
		return Budget{}, fault.NewFrom(fault.Forbidden, reason)
	}
	err := r.Commit(ctx, func(tx *store.Tx) error { return in.save(ctx, r, tx, nil, "The organization") })
	if err != nil {
		return Budget{}, err
	}
	return in, nil
}

func (s *Service) setAgentBudget(ctx context.Context, r *op.Request, in AgentBudget) (Budget, error) {
	err := r.Commit(ctx, func(tx *store.Tx) error {
		found, err := s.agents.Find(ctx, tx.Queries, r.Actor, in.ID)
		if err != nil {
			return err
		}
		return in.save(ctx, r, tx, &found.ID, found.Name)
	})
	if err != nil {
		return Budget{}, err
	}
	return in.Budget, nil
}

// save stores the budget of an agent, or of the organization if agentID is nil. The audit log gets the owner's name.
func (b Budget) save(ctx context.Context, r *op.Request, tx *store.Tx, agentID *uuid.UUID, ownerName string) error {
	row := db.SetBudgetParams{
		OrganizationID: r.Actor.OrganizationID,
		AgentID:        agentID,
		Monthly:        limitInBillionths(b.Monthly),
		PerRun:         limitInBillionths(b.PerRun),
	}
	ownerID := r.Actor.OrganizationID
	if agentID != nil {
		ownerID = *agentID
	}
	r.About(ownerID, "%s: %s a month, %s a run", ownerName, describeLimit(row.Monthly), describeLimit(row.PerRun))
	if err := tx.SetBudget(ctx, row); err != nil {
		return fmt.Errorf("store the budget: %w", err)
	}
	return nil
}
