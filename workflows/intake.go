package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.Intake, Intake) }

// Intake reads a document, and then embeds it batch by batch, backing off while the model is busy or away.
func Intake(ctx workflow.Context, id string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	wake := workflow.GetSignalChannel(ctx, flow.Wake)
	defer dropSignals(wake)
	for workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory {
		dropSignals(wake)
		var step flow.Step
		// A document that has ended can be opened again, by a retry or another model, so a late signal still counts.
		if err := workflow.ExecuteActivity(ctx, flow.AdvanceDocument, id).Get(ctx, &step); err != nil || (step.Done && wake.Len() == 0) {
			return err
		}
		if step.Wait > 0 {
			wake.ReceiveWithTimeout(ctx, step.Wait, nil)
		}
	}
	return workflow.NewContinueAsNewError(ctx, flow.Intake, id)
}
