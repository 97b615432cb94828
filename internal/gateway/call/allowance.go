package call

import (
	"cmp"
	"context"
	"encoding/json"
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

// Allowance lets one caller use one tool of an agent unasked, while its account, its definition and its approvers stay the same.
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
		Name: "list_allowances", Route: "GET /allowances", Needs: needsDecide, ReadOnly: true,
		Summary: "List the tools that approvers have allowed for a while, those that end soonest first.",
	}
	RevokeAllowance = op.Operation[op.ByID, op.Nothing]{
		Name: "revoke_allowance", Route: "DELETE /allowances/{id}", Status: http.StatusNoContent, Needs: needsDecide,
		Summary: "End an allowance, so that the next call is held again.",
	}
)

// judge is the route's ruling, unless an allowance lifts it.
func judge(ctx context.Context, q *db.Queries, caller op.Actor, route *agent.Route, arguments json.RawMessage) (agent.Ruling, error) {
	ruling := route.Judge(caller, arguments)
	if ruling.AllowMinutes == 0 {
		return ruling, nil
	}
	definition, err := fingerprint(route.Tool)
	if err != nil {
		return ruling, err
	}
	allowed, err := q.HasAllowance(ctx, db.HasAllowanceParams{
		CallerID: caller.ID, AgentID: route.AgentID, ConnectionID: route.Account.ID, ServerTool: route.Tool.Name,
		Generation: route.Account.Generation, DefinitionHash: definition, Panels: encodePanels(route.Panels()),
	})
	if allowed {
		return agent.Ruling{Verdict: policy.Allow}, nil
	}
	return ruling, err
}

// mayRevokeAllowance also lets those who decide everybody's calls end what named approvers have allowed.
func mayRevokeAllowance(actor op.Actor, row *db.Call) bool {
	return mayReview(actor, row) || (actor.DecidesAll && !row.Personal && actor.Reaches(row.AgentID))
}

func (s *Service) listAllowances(ctx context.Context, r *op.Request, page op.Page) (op.List[Allowance], error) {
	rows, err := s.db.ListAllowances(ctx, r.Actor.OrganizationID)
	var seen []Allowance
	for _, row := range rows {
		if c := &row.Call; mayRevokeAllowance(r.Actor, c) {
			seen = append(seen, Allowance{c.ID, c.Tool, c.AgentID, c.AgentName, c.Caller, *cmp.Or(c.DecidedBy, new("")), row.ExpiresAt})
		}
	}
	return op.PageOf(page, seen), err
}

func (s *Service) revokeAllowance(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	row, err := s.find(ctx, r.Actor, in.ID, "allowance", mayRevokeAllowance)
	if err != nil {
		return op.Nothing{}, err
	}
	r.About(row.ID, "%s", auditSubject(&row))
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		if ended, err := tx.DeleteAllowance(ctx, row.ID); ended == 0 {
			return cmp.Or[error](err, fault.Missing("allowance"))
		}
		return nil
	})
}
