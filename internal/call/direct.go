package call

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/agent"
	"sluice/internal/store"
	"sluice/internal/upstream"
)

// read sends a call that changes nothing, and logs it afterwards, in a batch.
func (s *Service) read(ctx context.Context, r *Request, route *agent.Route) Call {
	s.sending.RLock()
	defer s.sending.RUnlock()
	id, began := store.NewID(), time.Now()
	o := s.send(ctx, route, upstream.Request{Arguments: r.Arguments, OnProgress: r.OnProgress}).ofRead()
	c := Call{
		ID: id, Status: o.status, Tool: r.Tool, ServerTool: route.Tool.Name, AgentID: r.AgentID, AgentName: route.AgentName,
		Caller: r.Actor.Label, Result: o.result, Error: o.why(), CreatedAt: began, EndedAt: new(time.Now()),
	}
	s.reads.add(store.LogCallsParams{
		ID: id, OrganizationID: r.Actor.OrganizationID, AgentID: c.AgentID, AgentName: c.AgentName,
		ConnectionID: route.Account.ID, CallerKind: string(r.Actor.Kind), CallerID: r.Actor.ID, Caller: c.Caller,
		UserID: r.Actor.UserID, Personal: isPersonal(route), Tool: c.Tool, ServerTool: c.ServerTool, ReadOnly: true, Status: string(c.Status),
		Error: c.Error, CreatedAt: c.CreatedAt, EndedAt: c.EndedAt,
	})
	return c
}

// write sends a call that may change something and needs no approval. Its row is committed first, already marked, so
// that no effect goes unrecorded.
func (s *Service) write(ctx context.Context, r *Request, route *agent.Route) (Call, error) {
	s.sending.RLock()
	defer s.sending.RUnlock()
	params, err := r.row(route)
	if err != nil {
		return Call{}, err
	}
	params.AttemptID, params.DueIn = new(uuid.New()), lease
	// The binding may have been loosened while an earlier try of this request was held.
	row, isNew, err := createOrJoin(ctx, s.db.Queries, params)
	if err != nil || !isNew {
		return s.showAgain(ctx, row, err)
	}

	release := s.keepMark(row.ID, *row.AttemptID)
	o := s.send(ctx, route, upstream.Request{Arguments: r.Arguments, OnProgress: r.OnProgress})
	release()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	if _, err := s.db.EndSentCall(ctx, o.ending(row.ID, *row.AttemptID)); err != nil {
		// The caller still learns the result. The log will say that the outcome is unknown.
		s.log.ErrorContext(ctx, "a call's end could not be logged", "call", row.ID, "error", err)
	}
	c := s.summarize(row)
	c.Status, c.Result, c.Error, c.EndedAt = o.status, o.result, o.why(), new(time.Now())
	return c, nil
}
