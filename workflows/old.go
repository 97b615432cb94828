package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

var (
	// advanceOptions are for an activity that takes a row one step.
	advanceOptions = workflow.ActivityOptions{
		StartToCloseTimeout: 75 * time.Minute,
		HeartbeatTimeout:    10 * time.Second,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: time.Second, MaximumInterval: 10 * time.Second},
	}
	// scheduledOptions are for work on a schedule, which after a failure waits for the next run.
	scheduledOptions = workflow.ActivityOptions{StartToCloseTimeout: time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}}
)

// awaitAnySignal waits for a signal of any name, or for the timeout.
func awaitAnySignal(ctx workflow.Context, timeout time.Duration) {
	_, _ = workflow.AwaitWithTimeout(ctx, timeout, func() bool { return hasUnreadSignal(ctx) })
}

// repeatUntilDone repeats an activity until it is done.
func repeatUntilDone(ctx workflow.Context, self, activity, subject string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	defer dropSignals(ctx)
	for !historyIsLong(ctx) {
		dropSignals(ctx)
		var step flow.Step
		if err := workflow.ExecuteActivity(ctx, activity, subject).Get(ctx, &step); err != nil || step.Done {
			return err
		}
		awaitAnySignal(ctx, max(step.Wait, time.Millisecond))
	}
	return workflow.NewContinueAsNewError(ctx, self, subject)
}
