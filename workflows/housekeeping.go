package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

// Housekeeping clears what has expired and restarts what is overdue.
func Housekeeping(ctx workflow.Context) error {
	ctx = workflow.WithActivityOptions(ctx, choreOptions)
	var failures []error
	for _, chore := range []string{flow.TidyCalls, flow.TidyIdentity, flow.TidySignIns, flow.TidyNotices, flow.TidyHealth, flow.TidyCatalog, flow.TidyRuns} {
		failures = append(failures, workflow.ExecuteActivity(ctx, chore).Get(ctx, nil))
	}
	return errors.Join(failures...)
}
