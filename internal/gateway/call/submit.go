package call

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
)

// submitWait is how long REST waits for a durable call that needs no approval.
const submitWait = 30 * time.Second

// NewCall is the input of Submit.
type NewCall struct {
	AgentID        uuid.UUID       `json:"id" path:"id"`
	IdempotencyKey string          `json:"idempotency_key,omitzero" header:"Idempotency-Key" doc:"The same key and request return the same call for 30 days."`
	Tool           string          `json:"tool" doc:"The name under which the agent serves it."`
	Arguments      json.RawMessage `json:"arguments,omitzero" doc:"A JSON object, passed on unchanged."`
}

// SubmittedCall is the output of Submit.
type SubmittedCall struct{ Call }

// Pending implements [op.Deferred].
func (c SubmittedCall) Pending() bool { return !c.Status.Ended() }

// Submit calls a tool.
var Submit = op.Operation[NewCall, SubmittedCall]{
	Name:    "call_tool",
	Route:   "POST /agents/{id}/calls",
	Needs:   []op.Permission{op.AgentsRun},
	Rate:    op.ToolCalls,
	OwnLog:  true,
	Summary: "Call one of an agent's tools. A call that waits for a person is answered at once, with 202.",
}

func (s *Service) submit(ctx context.Context, r *op.Request, in NewCall) (SubmittedCall, error) {
	// REST has no way to say "cancel", and a dropped connection should not leave a write's outcome unknown.
	c, err := s.Start(context.WithoutCancel(ctx), Request{
		Actor:          r.Actor,
		AgentID:        in.AgentID,
		Tool:           in.Tool,
		Arguments:      in.Arguments,
		IdempotencyKey: in.IdempotencyKey,
	})
	if err != nil {
		return SubmittedCall{}, err
	}
	neverHeld := c.ApprovalURL == ""
	if c.Status == Running && neverHeld {
		c, err = s.Await(ctx, c, submitWait)
		if err != nil {
			return SubmittedCall{}, err
		}
	}
	return SubmittedCall{c}, nil
}
