// Package workflows holds the order, the waiting and the retries of everything durable. A workflow reads its row
// through an activity to learn what to do, and a signal only wakes it. Histories outlive releases, so a change to the
// commands that a workflow issues goes under workflow.GetVersion.
package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/flow"
)

// Registry is a worker, or what stands for one in a test.
type Registry interface {
	RegisterWorkflowWithOptions(workflow any, options workflow.RegisterOptions)
}

// Register adds every workflow under its name in flow.
func Register(r Registry) {
	for name, definition := range map[string]any{flow.Call: Call, flow.Housekeeping: Housekeeping} {
		r.RegisterWorkflowWithOptions(definition, workflow.RegisterOptions{Name: name})
	}
}
