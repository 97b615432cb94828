package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

// Notify sends one notice's mail and webhooks, backing off for as long as any is left.
func Notify(ctx workflow.Context, id string) error {
	return persist(ctx, flow.Notify, flow.Deliver, id)
}
