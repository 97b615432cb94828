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

// The logs of calls. Neither shows an argument or a result.
var (
	ListByConnection = op.Operation[LogOf, op.Log[Call]]{
		Name: "list_connection_calls", Route: "GET /mcp-connections/{id}/calls", Needs: []op.Permission{op.MCPManage}, ReadOnly: true,
		Summary: "List the calls made through a connection, without arguments or results.",
	}
	ListRecent = op.Operation[LogOf, op.Log[Call]]{
		Name: "list_own_calls", Route: "GET /agents/{id}/calls", Needs: []op.Permission{op.AgentsRun}, ReadOnly: true,
		Summary: "List the held and keyed calls that you made through an agent.",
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
	return op.NewLog(in.Cursor, op.Map(rows, func(row store.Call) Call {
		c := s.summarize(row)
		// A note may quote the arguments, and the link is for those who may decide.
		c.Note = ""
		if !mayDecide(r.Actor, &row) {
			c.ApprovalURL = ""
		}
		return c
	}), callID), err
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
