package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.Intake, Intake) }

// Intake reads a document, and then embeds it batch by batch, backing off while the model is busy or away.
func Intake(ctx workflow.Context, id string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	defer dropSignals(ctx)
	for workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory {
		dropSignals(ctx)
		var step flow.Step
		// A document that has ended can be opened again, by a retry or another model, so a late signal still counts.
		if err := workflow.ExecuteActivity(ctx, flow.AdvanceDocument, id).Get(ctx, &step); err != nil || (step.Done && !hasUnreadSignal(ctx)) {
			return err
		}
		if step.Wait > 0 {
			awaitAnySignal(ctx, step.Wait)
		}
	}
	return workflow.NewContinueAsNewError(ctx, flow.Intake, id)
}
