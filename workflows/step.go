package workflows

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

// inline stands in the place of a queue, for a short step that only uses Postgres. Such a step runs inside the workflow
// task, as a local activity, which spares two round trips to Temporal. If that fails, it goes to the control queue.
const inline flow.Queue = "inline"

const (
	// inlineTimeout leaves a workflow task time for a few steps.
	inlineTimeout = 3 * time.Second
	// maxHistory is the length at which a workflow continues as new.
	maxHistory = 3000
	// maxTimedOutRounds is how many rounds of stepRetries in a row may end in a timeout. A timeout is more often a slow
	// Temporal or a dead worker than a flaw of the row, and it hides why the round's other tries failed.
	maxTimedOutRounds = 3
	// claimPollInterval is how often a workflow checks whether an earlier attempt has finished its step, or has died.
	claimPollInterval = 2 * time.Second
)

// stepRetries gives a step that keeps failing about a minute and a half.
var stepRetries = temporal.RetryPolicy{InitialInterval: time.Second, MaximumInterval: 15 * time.Second, MaximumAttempts: 10}

// errHistoryIsLong takes the place of a step's result. A process returns it like any other error, to start again.
var errHistoryIsLong = errors.New("the history is too long for another step")

func historyIsLong(ctx workflow.Context) bool {
	return workflow.GetInfo(ctx).GetCurrentHistoryLength() >= maxHistory
}

// do takes a step: it runs an activity on a queue. An error means that the step has failed for good.
func do[In any](ctx workflow.Context, queue flow.Queue, activity func(context.Context, In) error, in In) error {
	if historyIsLong(ctx) {
		return errHistoryIsLong
	}
	return execute(ctx, queue, activity, nil, in)
}

// get is do for an activity that has a result.
func get[In, Out any](
	ctx workflow.Context, queue flow.Queue, activity func(context.Context, In) (Out, error), in In,
) (out Out, err error) {
	if historyIsLong(ctx) {
		return out, errHistoryIsLong
	}
	err = execute(ctx, queue, activity, &out, in)
	return out, err
}

// execute retries an activity a bounded number of times, and without bound while Postgres is away.
func execute(ctx workflow.Context, queue flow.Queue, activity, result any, args ...any) error {
	if queue == inline {
		once := workflow.LocalActivityOptions{
			StartToCloseTimeout: inlineTimeout,
			RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: 1},
		}
		err := workflow.ExecuteLocalActivity(workflow.WithLocalActivityOptions(ctx, once), activity, args...).Get(ctx, result)
		if err == nil || hasClass(err, flow.ErrorPermanent) {
			return err
		}
		queue = flow.ControlQueue
	}
	ctx = onQueue(ctx, queue)
	timedOutRounds := 0
	for {
		err := workflow.ExecuteActivity(ctx, activity, args...).Get(ctx, result)
		switch {
		case hasClass(err, flow.ErrorDatabaseAway):
			timedOutRounds = 0
		case temporal.IsTimeoutError(err):
			timedOutRounds++
			if timedOutRounds == maxTimedOutRounds {
				return err
			}
		default:
			return err
		}
	}
}

// onQueue sets the options of the activities that are executed with the context.
func onQueue(ctx workflow.Context, queue flow.Queue) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue: queue.In(flow.DeploymentOf(workflow.GetInfo(ctx).TaskQueueName)),
		// A connection may allow a call an hour. It is the heartbeat that shows a dead worker.
		StartToCloseTimeout: 75 * time.Minute,
		HeartbeatTimeout:    10 * time.Second,
		RetryPolicy:         &stepRetries,
	})
}

func hasClass(err error, class string) bool {
	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	return ok && failure.Type() == class
}
