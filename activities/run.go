package activities

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"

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

// FireRoutine starts a routine's run. A Schedule names each workflow after the moment that it fired for.
func (a *Activities) FireRoutine(ctx context.Context, id string) error {
	_, err := advance(ctx, a, id, func(ctx context.Context, id uuid.UUID) (struct{}, error) {
		return struct{}{}, a.Routines.Fire(ctx, id, activity.GetInfo(ctx).WorkflowExecution.ID)
	})
	return err
}

// TidyRuns restarts the runs, intakes, research jobs and schedules that were lost, and disables the routines that cannot run.
func (a *Activities) TidyRuns(ctx context.Context) error {
	return a.retryable(ctx, errors.Join(a.Runs.Tidy(ctx), a.Routines.Tidy(ctx), a.Knowledge.Tidy(ctx), a.Research.Tidy(ctx)))
}
