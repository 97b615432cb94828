package activities

import (
	"context"

	"sluice/internal/core/flow"
)

// TakeTurn asks a run's model for its next turn.
func (a *Activities) TakeTurn(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Runs.TakeTurn)
}

// UseTools takes the tools of a run's last turn as far as they can go.
func (a *Activities) UseTools(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Runs.UseTools)
}
