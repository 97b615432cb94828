// Package workflows holds the order, the waiting and the retries of everything durable. Each process has a file, whose
// workflow reads from top to bottom like the process.
//
// Postgres is the record. A workflow learns where its row stands from an activity, and a signal only tells it to look.
// Each activity passes over what is done, so any workflow can be started again from its row at any time.
//
// Histories outlive releases, so a change to the commands that a workflow issues goes under workflow.GetVersion.
package workflows

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// Registry is a worker, or what stands for one in a test.
type Registry interface {
	RegisterWorkflowWithOptions(workflow any, options workflow.RegisterOptions)
}

// definitions holds every workflow, by its name in flow.
var definitions = map[string]any{}

// Register adds every workflow to a worker.
func Register(r Registry) {
	for name, definition := range definitions {
		r.RegisterWorkflowWithOptions(definition, workflow.RegisterOptions{Name: name})
	}
}

// define adds a workflow. Each file calls it from init, for its own workflows.
func define(name string, definition any) {
	if definitions[name] != nil {
		panic("workflows: two workflows are named " + name)
	}
	definitions[name] = definition
}

// defineForRow adds the workflow of a process that carries a row, and gives it three things that all of those need:
//
//   - If a step fails for good, the activity giveUp ends the row with a reason, and tells someone.
//   - If the history grows long, the process starts again from its row.
//   - If a signal arrives too late for the process to see, it starts again too, since the row may have been reopened.
func defineForRow(
	name string, process func(workflow.Context, uuid.UUID) error, giveUp func(context.Context, uuid.UUID) error,
) {
	define(name, func(ctx workflow.Context, id uuid.UUID) error {
		// The process begins by reading its row, which shows whatever the signals that started it were about.
		dropSignals(ctx)
		err := process(ctx, id)

		missedSignal := err == nil && hasUnreadSignal(ctx)
		if missedSignal || errors.Is(err, errHistoryIsLong) {
			dropSignals(ctx)
			return workflow.NewContinueAsNewError(ctx, name, id)
		}
		if err == nil || temporal.IsCanceledError(err) {
			return err
		}
		if giveUpErr := execute(ctx, inline, giveUp, nil, id); giveUpErr != nil {
			return giveUpErr
		}
		return err
	})
}
