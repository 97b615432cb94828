package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() { define(flow.Housekeeping, Housekeeping) }

var housekeeping *activities.Housekeeping

// Housekeeping restarts the workflows that were lost, and deletes what has expired.
func Housekeeping(ctx workflow.Context) error {
	// After a failure, the next run is the retry.
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 15 * time.Minute,
		HeartbeatTimeout:    10 * time.Second,
		RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: 1},
	})
	restartErr := workflow.ExecuteActivity(ctx, housekeeping.RestartLostWorkflows).Get(ctx, nil)
	cleanUpErr := workflow.ExecuteActivity(ctx, housekeeping.CleanUp).Get(ctx, nil)
	return errors.Join(restartErr, cleanUpErr)
}
