package call

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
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
	Text    string    `json:"q,omitzero" query:"q" maxLength:"200" doc:"Part of the name of the tool, the agent or the caller, in any case."`
	Scan    int32     `json:"scan,omitzero" query:"scan" minimum:"1" doc:"Give up after about this many calls of the log. A page may then be short or empty, and still have a next_cursor."`
	op.Interval
	op.Cursor
}

// The logs of calls. None shows an argument or a result.
var (
	List = op.Operation[Filter, op.Log[Call]]{
		Name: "list_calls", Route: "GET /calls", Needs: []op.Permission{op.AgentsRun, op.RunsView}, ReadOnly: true,
		Summary: "List your own calls and, with runs:view, those of everyone through the organization's accounts.",
		Tool: &op.Tool{
			Description: "List tool calls, newest first, without arguments or results. Filter by status: failed for what " +
				"went wrong, awaiting_approval for what waits for a person.",
		},
	}
	ListHeld = op.Operation[op.Cursor, op.Log[Call]]{
		Name: "list_held_calls", Route: "GET /calls/held", Needs: List.Needs, ReadOnly: true,
		Summary: "List those of the calls that wait for approval. Unlike the approvals, it needs no right to decide them.",
		Tool: &op.Tool{
			Name: "list_approvals",
			Description: "List the calls that wait for a person, newest first, with the link at which each is decided and " +
				"without its arguments. No tool decides one.",
		},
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
	if err := s.db.AbandonDirectCalls(ctx, reasonAbandoned); err != nil {
		return op.Log[Call]{}, err
	}
	rows, err := s.db.ListConnectionCalls(ctx, db.ListConnectionCallsParams{
		ConnectionID: in.ID, OrganizationID: r.Actor.OrganizationID, Before: in.Before(), PageSize: in.Fetch(),
	})
	return s.logFor(r.Actor, in.Cursor, rows), err
}

func (s *Service) list(ctx context.Context, r *op.Request, in Filter) (op.Log[Call], error) {
	s.reads.flush()
	if err := s.cancelStaleCallsOnce(ctx, r.Actor.OrganizationID); err != nil {
		return op.Log[Call]{}, err
	}
	if err := s.db.AbandonDirectCalls(ctx, reasonAbandoned); err != nil {
		return op.Log[Call]{}, err
	}
	first, before, err := in.IDs(in.Cursor)
	if err != nil {
		return op.Log[Call]{}, err
	}
	filter := visibleCalls(r.Actor)
	filter.Status, filter.Words, filter.First, filter.Before, filter.PageSize = in.Status, op.TrimPasted(in.Text), first, before, in.Fetch()
	if in.AgentID != uuid.Nil {
		filter.AgentID = &in.AgentID
	}
	// Those two have an index of their own.
	if in.Scan > 0 && in.Status != AwaitingApproval && in.Status != OutcomeUnknown {
		if filter.First, err = s.endOfScan(ctx, filter, in.Scan); err != nil {
			return op.Log[Call]{}, err
		}
	}
	rows, err := s.db.ListCalls(ctx, filter)
	log := s.logFor(r.Actor, in.Cursor, rows)
	if log.NextCursor == nil && filter.First != first {
		log.NextCursor = &filter.First
	}
	return log, err
}

// visibleCalls is the part of the log that an actor may read.
func visibleCalls(actor op.Actor) db.ListCallsParams {
	return db.ListCallsParams{
		OrganizationID: actor.OrganizationID, UserID: actor.UserID, Personal: actor.Can(op.AccountsUse), Everyones: actor.Can(op.RunsView),
		Principals: actor.Principals(), Among: actor.AgentIDs,
	}
}

// endOfScan is the id at which a search has looked at enough calls, or its first if there are not that many.
func (s *Service) endOfScan(ctx context.Context, filter db.ListCallsParams, scan int32) (uuid.UUID, error) {
	end, err := s.db.EndOfCallScan(ctx, db.EndOfCallScanParams{OrganizationID: filter.OrganizationID, First: filter.First, Before: filter.Before, Scan: scan})
	if store.NoRows(err) {
		return filter.First, nil
	}
	// Only its time is passed on, since that call may be none of the reader's business.
	clear(end[8:])
	return end, err
}

func (s *Service) listHeld(ctx context.Context, r *op.Request, in op.Cursor) (op.Log[Call], error) {
	return s.list(ctx, r, Filter{Status: AwaitingApproval, Cursor: in})
}

func (s *Service) logFor(reader op.Actor, cursor op.Cursor, rows []db.Call) op.Log[Call] {
	return op.NewLog(cursor, op.Map(rows, func(row db.Call) Call { return s.entryFor(reader, row) }), callID)
}

func (s *Service) entryFor(reader op.Actor, row db.Call) Call {
	c := s.summarize(row)
	c.Reviewable = mayReview(reader, &row)
	// A note may quote the arguments, and the link is for those who asked or may decide.
	if c.Note = ""; !mayDecide(reader, &row) && row.UserID != reader.UserID {
		c.ApprovalURL = ""
	}
	return c
}

func (s *Service) listRecent(ctx context.Context, r *op.Request, in LogOf) (op.Log[Call], error) {
	if _, err := s.agents.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return op.Log[Call]{}, err
	}
	rows, err := s.db.RecentDurableCalls(ctx, db.RecentDurableCallsParams{
		CallerID: r.Actor.ID, AgentID: in.ID, Before: in.Before(), PageSize: in.Fetch(),
	})
	return op.NewLog(in.Cursor, op.Map(rows, s.summarize), callID), err
}

func callID(c Call) uuid.UUID { return c.ID }
