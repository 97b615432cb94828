package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.Notify, Notify) }

// Notify sends one notice's mail and webhooks, backing off for as long as any is left.
func Notify(ctx workflow.Context, id string) error {
	return repeatUntilDone(ctx, flow.Notify, flow.Deliver, id)
}
