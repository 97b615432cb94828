package activities

import (
	"context"
	"errors"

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

// TidyRuns restarts the runs, intakes, research jobs and schedules that were lost, and disables the routines that cannot run.
func (a *Activities) TidyRuns(ctx context.Context) error {
	return a.retryable(ctx, errors.Join(a.Runs.Tidy(ctx), a.Routines.Tidy(ctx), a.Knowledge.Tidy(ctx), a.Research.Tidy(ctx)))
}
