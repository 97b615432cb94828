package call

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// pollInterval bounds the delay when an announcement is lost, or an end is not announced.
const pollInterval = time.Second

// CallWait is the input of Get.
type CallWait struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	ID   uuid.UUID `json:"id" path:"id"`
	Wait string    `json:"wait,omitzero" query:"wait" doc:"How long to wait for the call to end, like 30s. At most 5m."`
}

// Get reads a call.
var Get = op.Operation[CallWait, Call]{
	Name: "get_call", Route: "GET /calls/{id}", Needs: needsRunOrDecide, ReadOnly: true,
	Summary: "Read a call that you made or may decide, and wait for its end if you like.",
	Tool: &op.Tool{
		Description: "Read one tool call that you made, with its result if that was stored.",
	},
}

var needsRunOrDecide = []op.Permission{op.AgentsRun, op.ApprovalsDecide}

func (s *Service) get(ctx context.Context, r *op.Request, in CallWait) (Call, error) {
	wait, err := op.ParseWait(in.Wait)
	if err != nil {
		return Call{}, err
	}
	row, err := s.find(ctx, r.Actor, in.ID, "call", mayRead)
	if fault.Is(err, fault.NotFound) {
		s.reads.flush()
		row, err = s.find(ctx, r.Actor, in.ID, "call", mayRead)
	}
	if err != nil {
		return Call{}, err
	}
	c, err := s.show(ctx, row)
	if err == nil {
		c, err = s.Await(ctx, c, wait)
	}
	if hidesResult(r.Actor, &row) {
		c.Result = nil
	}
	if err == nil && isCaller(r.Actor, &row) {
		s.MarkReported(ctx, c)
	}
	return c, err
}

// ReadOwn reads a call that the actor made through an agent.
func (s *Service) ReadOwn(ctx context.Context, actor op.Actor, agentID, id uuid.UUID) (Call, error) {
	row, err := s.find(ctx, actor, id, "call", isCaller)
	if err != nil {
		return Call{}, err
	}
	if row.AgentID != agentID {
		return Call{}, fault.Missing("call")
	}
	return s.show(ctx, row)
}

// Await returns a call as it stands when it ends, when the wait is over, or when Sluice begins to stop.
func (s *Service) Await(ctx context.Context, c Call, wait time.Duration) (Call, error) {
	return s.awaitUntil(ctx, c, wait, func(Call) bool { return false })
}

// awaitUntil is Await for a caller who can act on more than the end.
func (s *Service) awaitUntil(ctx context.Context, c Call, wait time.Duration, isNews func(Call) bool) (Call, error) {
	if c.Status.Ended() || isNews(c) || wait <= 0 {
		return c, nil
	}
	announced, stop := s.db.Watch(c.ID.String())
	defer stop()
	timeUp, polls := time.After(wait), time.Tick(pollInterval)
	for waiting := true; ; {
		row, err := s.readCurrent(ctx, c.ID)
		var now Call
		if err == nil {
			now, err = s.show(ctx, row.Call)
		}
		switch {
		case err == nil:
			if c = now; c.Status.Ended() || isNews(c) || !waiting {
				return c, nil
			}
		case !store.Unreachable(err) && ctx.Err() == nil:
			return c, err
		case !waiting:
			// The call is safe, and its caller needs its id more than news of Postgres.
			return c, nil
		}
		select {
		case <-announced:
		case <-polls:
		case <-timeUp:
			waiting = false
		case <-s.draining.Done():
			waiting = false
		case <-ctx.Done():
			return c, ctx.Err()
		}
	}
}

// MarkReported notes that a call's end is about to reach its caller, so that the same request is from now on a new call.
// A caller that has gone away, which ctx shows, has been told nothing.
func (s *Service) MarkReported(ctx context.Context, c Call) {
	if c.ApprovalURL == "" || !c.Status.Ended() || ctx.Err() != nil {
		return
	}
	if err := s.db.MarkReported(ctx, c.ID); err != nil {
		s.log.WarnContext(ctx, "a call stays open to repeats until its window closes", "call", c.ID, "error", err)
	}
}
