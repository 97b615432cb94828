package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.Housekeeping, Housekeeping) }

// Housekeeping clears what has expired and restarts what is overdue.
func Housekeeping(ctx workflow.Context) error {
	ctx = workflow.WithActivityOptions(ctx, scheduledOptions)
	var failures []error
	for _, cleanUp := range flow.CleanUpActivities() {
		failures = append(failures, workflow.ExecuteActivity(ctx, cleanUp).Get(ctx, nil))
	}
	return errors.Join(failures...)
}
