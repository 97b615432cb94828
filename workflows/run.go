package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.AgentRun, AgentRun) }

// AgentRun has a model take a turn, uses the tools that it asked for, and does that again until the run ends. Either
// may have to wait: the model while it is busy, and the tools for a person, who wakes the run by deciding.
func AgentRun(ctx workflow.Context, id string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	defer dropSignals(ctx)
	next, then := flow.TakeTurn, flow.UseTools
	for workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory {
		dropSignals(ctx)
		var step flow.Step
		if err := workflow.ExecuteActivity(ctx, next, id).Get(ctx, &step); err != nil || step.Done {
			return err
		}
		if step.Wait > 0 {
			awaitAnySignal(ctx, step.Wait)
		} else {
			next, then = then, next
		}
	}
	return workflow.NewContinueAsNewError(ctx, flow.AgentRun, id)
}
