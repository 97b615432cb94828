package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"sluice/internal/flow"
)

// Housekeeping clears what has expired and restarts what is overdue.
func Housekeeping(ctx workflow.Context) error {
	ctx = workflow.WithActivityOptions(ctx, choreOptions)
	return errors.Join(
		workflow.ExecuteActivity(ctx, flow.TidyCalls).Get(ctx, nil),
		workflow.ExecuteActivity(ctx, flow.TidyIdentity).Get(ctx, nil),
		workflow.ExecuteActivity(ctx, flow.TidySignIns).Get(ctx, nil),
	)
}
