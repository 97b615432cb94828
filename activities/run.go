package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/automation/run"
	"sluice/internal/core/flow"
)

// Run holds the activities of a hosted run.
type Run struct {
	Runs *run.Service
}

// TakeTurn asks a run's model for its next turn, and stores the answer.
func (a *Run) TakeTurn(ctx context.Context, id uuid.UUID) (flow.RunState, error) {
	return a.Runs.TakeTurn(ctx, id)
}

// UseTools starts the tools that a run's last turn asked for, and stores the results of those that have ended.
func (a *Run) UseTools(ctx context.Context, id uuid.UUID) (flow.RunState, error) {
	return a.Runs.UseTools(ctx, id)
}

// IsRunClaimed reports whether some process is at work on a run's turn or tools.
func (a *Run) IsRunClaimed(ctx context.Context, id uuid.UUID) (bool, error) {
	return a.Runs.IsClaimed(ctx, id)
}

// WithdrawRunCalls withdraws the calls that an ended run has left unsent.
func (a *Run) WithdrawRunCalls(ctx context.Context, id uuid.UUID) error {
	return a.Runs.WithdrawCalls(ctx, id)
}

// GiveUpRun fails a run whose step keeps failing, and tells its person.
func (a *Run) GiveUpRun(ctx context.Context, id uuid.UUID) error {
	return a.Runs.GiveUp(ctx, id)
}
