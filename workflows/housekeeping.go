package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/flow"
)

// Housekeeping clears what has expired and restarts what is overdue. A chore that fails waits for the next run.
func Housekeeping(ctx workflow.Context) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: time.Minute,
		RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: 1},
	})
	return errors.Join(
		workflow.ExecuteActivity(ctx, flow.TidyCalls).Get(ctx, nil),
		workflow.ExecuteActivity(ctx, flow.TidyIdentity).Get(ctx, nil),
	)
}
