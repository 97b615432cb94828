package activities

import (
	"context"

	"sluice/internal/automation/run"
	"sluice/internal/core/flow"
)

// Run holds the activities of a hosted run.
type Run struct {
	Runs *run.Service
}

// TakeTurn asks a run's model for its next turn.
func (a *Run) TakeTurn(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Runs.TakeTurn)
}

// UseTools takes the tools of a run's last turn as far as they can go.
func (a *Run) UseTools(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Runs.UseTools)
}
