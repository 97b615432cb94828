package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/gateway/call"
)

// Call holds the activities of a durable call.
type Call struct {
	Calls *call.Service
}

// AdvanceCall takes a durable call one step.
func (a *Call) AdvanceCall(ctx context.Context, id string, lastTry bool) (flow.CallState, error) {
	return advance(ctx, id, func(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
		return a.Calls.Advance(ctx, id, lastTry)
	})
}
