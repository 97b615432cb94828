package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() {
	define(flow.Consent, Consent)
	define(flow.Refresh, Refresh)
	define(flow.Revoke, Revoke)
	define(flow.RenewIdle, RenewIdle)
}

// Consent carries a sign-in: it finds the provider and registers, waits for the browser or for the sign-in's expiry,
// exchanges the code, and checks the server.
func Consent(ctx workflow.Context, id string) error {
	return repeatUntilDone(ctx, flow.Consent, flow.AdvanceConsent, id)
}

// Refresh replaces one version of a connection's token ahead of its expiry, backing off while the provider is away.
func Refresh(ctx workflow.Context, connectionAndVersion string) error {
	return repeatUntilDone(ctx, flow.Refresh, flow.RefreshGrant, connectionAndVersion)
}

// Revoke tells a provider that a grant has ended, and gives up after a few tries.
func Revoke(ctx workflow.Context, id string) error {
	return repeatUntilDone(ctx, flow.Revoke, flow.RevokeGrant, id)
}

// RenewIdle starts Refresh for the grants that are due and that no call has asked to renew.
func RenewIdle(ctx workflow.Context) error {
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, scheduledOptions), flow.WakeDueGrants).Get(ctx, nil)
}
