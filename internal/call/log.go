package call

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/connection"
	"sluice/internal/op"
	"sluice/internal/store"
)

// LogOf chooses part of the calls of a connection or an agent.
type LogOf struct {
	ID uuid.UUID `json:"id" path:"id"`
	op.Cursor
}

// Filter is the input of List.
type Filter struct {
	Status  Status    `json:"status,omitzero" query:"status" enum:"awaiting_approval,running,succeeded,failed,rejected,expired,cancelled,outcome_unknown"`
	AgentID uuid.UUID `json:"agent_id,omitzero" query:"agent_id"`
	op.Cursor
}

// The logs of calls. None shows an argument or a result.
var (
	List = op.Operation[Filter, op.Log[Call]]{
		Name: "list_calls", Route: "GET /calls", Needs: []op.Permission{op.AgentsRun, op.RunsView}, ReadOnly: true,
		Summary: "List your own calls and, with runs:view, those of everyone through the organization's accounts.",
	}
	ListHeld = op.Operation[op.Cursor, op.Log[Call]]{
		Name: "list_held_calls", Route: "GET /calls/held", Needs: List.Needs, ReadOnly: true,
		Summary: "List those of the calls that wait for approval. Unlike the approvals, it needs no right to decide them.",
	}
	ListByConnection = op.Operation[LogOf, op.Log[Call]]{
		Name: "list_connection_calls", Route: "GET /mcp-connections/{id}/calls", Needs: []op.Permission{op.MCPManage}, ReadOnly: true,
		Summary: "List the calls made through a connection, without arguments or results.",
	}
	ListRecent = op.Operation[LogOf, op.Log[Call]]{
		Name: "list_own_calls", Route: "GET /agents/{id}/calls", Needs: []op.Permission{op.AgentsRun}, ReadOnly: true,
		Summary: "List the durable calls that you made through an agent.",
	}
)

func (s *Service) listByConnection(ctx context.Context, r *op.Request, side connection.Side, in LogOf) (op.Log[Call], error) {
	if _, err := side.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return op.Log[Call]{}, err
	}
	s.reads.flush()
	if err := s.db.AbandonDirectCalls(ctx, whyAbandoned); err != nil {
		return op.Log[Call]{}, err
	}
	rows, err := s.db.ListConnectionCalls(ctx, store.ListConnectionCallsParams{
		ConnectionID: in.ID, OrganizationID: r.Actor.OrganizationID, Before: in.Before(), PageSize: in.Fetch(),
	})
	return s.logFor(r.Actor, in.Cursor, rows), err
}

func (s *Service) list(ctx context.Context, r *op.Request, in Filter) (op.Log[Call], error) {
	s.reads.flush()
	if err := s.voidStale(ctx, r.Actor.OrganizationID); err != nil {
		return op.Log[Call]{}, err
	}
	if err := s.db.AbandonDirectCalls(ctx, whyAbandoned); err != nil {
		return op.Log[Call]{}, err
	}
	filter := store.ListCallsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, Personal: r.Actor.Can(op.AccountsUse), Everyones: r.Actor.Can(op.RunsView),
		Principals: r.Actor.Principals(), Among: r.Actor.AgentIDs, Status: string(in.Status), Before: in.Before(), PageSize: in.Fetch(),
	}
	if in.AgentID != uuid.Nil {
		filter.AgentID = &in.AgentID
	}
	rows, err := s.db.ListCalls(ctx, filter)
	return s.logFor(r.Actor, in.Cursor, rows), err
}

func (s *Service) listHeld(ctx context.Context, r *op.Request, in op.Cursor) (op.Log[Call], error) {
	return s.list(ctx, r, Filter{Status: AwaitingApproval, Cursor: in})
}

func (s *Service) logFor(reader op.Actor, cursor op.Cursor, rows []store.Call) op.Log[Call] {
	return op.NewLog(cursor, op.Map(rows, func(row store.Call) Call {
		c := s.summarize(row)
		c.Reviewable = mayReview(reader, &row)
		// A note may quote the arguments, and the link is for those who asked or may decide.
		if c.Note = ""; !mayDecide(reader, &row) && row.UserID != reader.UserID {
			c.ApprovalURL = ""
		}
		return c
	}), callID)
}

func (s *Service) listRecent(ctx context.Context, r *op.Request, in LogOf) (op.Log[Call], error) {
	if _, err := s.agents.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return op.Log[Call]{}, err
	}
	rows, err := s.db.RecentDurableCalls(ctx, store.RecentDurableCallsParams{
		CallerID: r.Actor.ID, AgentID: in.ID, Before: in.Before(), PageSize: in.Fetch(),
	})
	return op.NewLog(in.Cursor, op.Map(rows, s.summarize), callID), err
}

func callID(c Call) uuid.UUID { return c.ID }
