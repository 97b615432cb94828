package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() {
	define(flow.RegistrySync, RegistrySync)
	define(flow.KeepMirrored, KeepMirrored)
	define(flow.CatalogCheck, CatalogCheck)
}

// RegistrySync mirrors a registry page by page, backing off while it is busy or away.
func RegistrySync(ctx workflow.Context, id string) error {
	return repeatUntilDone(ctx, flow.RegistrySync, flow.AdvanceSync, id)
}

// KeepMirrored begins a RegistrySync, unless one is under way.
func KeepMirrored(ctx workflow.Context) error {
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, scheduledOptions), flow.BeginSync).Get(ctx, nil)
}

// CatalogCheck shakes hands with the catalog's servers, batch by batch, and then shows what it found.
func CatalogCheck(ctx workflow.Context, id string) error {
	return repeatUntilDone(ctx, flow.CatalogCheck, flow.AdvanceCheck, id)
}
