// Package workflows holds the order, the waiting and the retries of everything durable. A workflow reads its row
// through an activity to learn what to do, and a signal only wakes it. Histories outlive releases, so a change to the
// commands that a workflow issues goes under workflow.GetVersion.
package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

// Registry is a worker, or what stands for one in a test.
type Registry interface {
	RegisterWorkflowWithOptions(workflow any, options workflow.RegisterOptions)
}

// definitions holds every workflow, by its name in flow.
var definitions = map[string]any{}

// define adds a workflow. Each file calls it from init, for its own workflows.
func define(name string, definition any) {
	if definitions[name] != nil {
		panic("workflows: two workflows are named " + name)
	}
	definitions[name] = definition
}

// Register adds every workflow to a worker.
func Register(r Registry) {
	for name, definition := range definitions {
		r.RegisterWorkflowWithOptions(definition, workflow.RegisterOptions{Name: name})
	}
}

// maxHistory is the length at which a workflow continues as new.
const maxHistory = 3000

var (
	// advanceOptions are for an activity that takes a row one step.
	advanceOptions = workflow.ActivityOptions{
		// A connection may allow a call an hour. It is the heartbeat that shows a dead worker.
		StartToCloseTimeout: 75 * time.Minute,
		HeartbeatTimeout:    10 * time.Second,
		// Without limit: the activity fails only while Postgres is away, and is safe to repeat.
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: time.Second, MaximumInterval: 10 * time.Second},
	}
	// scheduledOptions are for work on a schedule, which after a failure waits for the next run.
	scheduledOptions = workflow.ActivityOptions{StartToCloseTimeout: time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}}
)

// dropSignals drops the signals that have come. The next step reads from the row whatever they were about.
func dropSignals(wake workflow.ReceiveChannel) {
	for wake.ReceiveAsync(nil) {
		continue
	}
}

// repeatUntilDone repeats an activity until it is done, and between two steps waits for as long as the step says,
// or for a signal.
func repeatUntilDone(ctx workflow.Context, self, activity, subject string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	wake := workflow.GetSignalChannel(ctx, flow.Wake)
	defer dropSignals(wake)
	for workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory {
		dropSignals(wake)
		var step flow.Step
		if err := workflow.ExecuteActivity(ctx, activity, subject).Get(ctx, &step); err != nil || step.Done {
			return err
		}
		wake.ReceiveWithTimeout(ctx, max(step.Wait, time.Millisecond), nil)
	}
	return workflow.NewContinueAsNewError(ctx, self, subject)
}
