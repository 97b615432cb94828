package call

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

// Allowance lets one caller use one tool of an agent without an approval, for a while. It holds only as long as the
// tool's account, definition and approvers stay the same.
type Allowance struct {
	ID        uuid.UUID    `json:"id" doc:"That of the call whose approval gave it."`
	Tool      string       `json:"tool"`
	AgentID   uuid.UUID    `json:"agent_id"`
	AgentName string       `json:"agent_name"`
	Caller    i18n.Message `json:"caller"`
	GivenBy   string       `json:"given_by"`
	ExpiresAt time.Time    `json:"expires_at"`
}

// The operations on allowances.
var (
	ListAllowances = op.Operation[op.Page, op.List[Allowance]]{
		Name:     "list_allowances",
		Route:    "GET /allowances",
		Needs:    needsDecide,
		ReadOnly: true,
		Summary:  "List the tools that approvers have allowed for a while, those that end soonest first.",
	}
	RevokeAllowance = op.Operation[op.ByID, op.Nothing]{
		Name:    "revoke_allowance",
		Route:   "DELETE /allowances/{id}",
		Status:  http.StatusNoContent,
		Needs:   needsDecide,
		Summary: "End an allowance, so that the next call is held again.",
	}
)

// judge returns the route's ruling on a call, or Allow if an allowance lifts the hold.
func judge(
	ctx context.Context, q *db.Queries, caller op.Actor, route *agent.Route, arguments json.RawMessage,
) (agent.Ruling, error) {
	ruling := route.Judge(caller, arguments)
	if ruling.AllowMinutes == 0 {
		// No allowance can lift this ruling, so none is looked up.
		return ruling, nil
	}
	definitionHash, err := fingerprint(route.Tool)
	if err != nil {
		return agent.Ruling{}, err
	}
	allowed, err := q.HasAllowance(ctx, db.HasAllowanceParams{
		CallerID:       caller.ID,
		AgentID:        route.AgentID,
		ConnectionID:   route.Account.ID,
		ServerTool:     route.Tool.Name,
		Generation:     route.Account.Generation,
		DefinitionHash: definitionHash,
		Panels:         encodePanels(route.Panels()),
	})
	if err != nil {
		return agent.Ruling{}, fmt.Errorf("look for an allowance: %w", err)
	}
	if allowed {
		return agent.Ruling{Verdict: policy.Allow}, nil
	}
	return ruling, nil
}

// mayRevokeAllowance admits the reviewers of the call that gave an allowance. It also lets the people who decide
// everybody's calls end what named approvers have allowed.
func mayRevokeAllowance(actor op.Actor, row *db.Call) bool {
	oversees := actor.DecidesAll && !row.Personal && actor.Reaches(row.AgentID)
	return mayReview(actor, row) || oversees
}

func (s *Service) listAllowances(ctx context.Context, r *op.Request, page op.Page) (op.List[Allowance], error) {
	rows, err := s.db.ListAllowances(ctx, r.Actor.OrganizationID)
	if err != nil {
		return op.List[Allowance]{}, fmt.Errorf("list the allowances: %w", err)
	}
	var visible []Allowance
	for _, row := range rows {
		if mayRevokeAllowance(r.Actor, &row.Call) {
			visible = append(visible, showAllowance(&row.Call, row.ExpiresAt))
		}
	}
	return op.PageOf(page, visible), nil
}

func showAllowance(approved *db.Call, expiresAt time.Time) Allowance {
	allowance := Allowance{
		ID:        approved.ID,
		Tool:      approved.Tool,
		AgentID:   approved.AgentID,
		AgentName: approved.AgentName,
		Caller:    approved.Caller,
		ExpiresAt: expiresAt,
	}
	if approved.DecidedBy != nil {
		allowance.GivenBy = *approved.DecidedBy
	}
	return allowance
}

func (s *Service) revokeAllowance(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	row, err := s.find(ctx, r.Actor, in.ID, "allowance", mayRevokeAllowance)
	if err != nil {
		return op.Nothing{}, err
	}
	r.About(row.ID, "%s", auditSubject(&row))
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		deleted, err := tx.DeleteAllowance(ctx, row.ID)
		if err != nil {
			return fmt.Errorf("delete the allowance: %w", err)
		}
		if deleted == 0 {
			return fault.Missing("allowance")
		}
		return nil
	})
}
