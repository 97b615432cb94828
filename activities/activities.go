// Package activities is where workflows meet the features. Each activity calls one feature, and passes on only what a
// history may hold.
package activities

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"sluice/internal/automation/routine"
	"sluice/internal/automation/run"
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/gateway/call"
	"sluice/internal/knowledge"
	"sluice/internal/org/notify"
	"sluice/internal/research"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
	"sluice/internal/servers/health"
	"sluice/internal/servers/signin"
	"sluice/internal/servers/token"
)

const heartbeatEvery = 2 * time.Second

// Activities has one exported method for each activity in flow, under the same name.
type Activities struct {
	Calls    *call.Service
	Consents *signin.Service
	Grants   *token.Service
	Notices  *notify.Service
	Health   *health.Service
	Registry *mirror.Service
	Checks   *check.Service
	Runs     *run.Service
	Routines *routine.Service
	Research *research.Service
	Features []feature.Feature
	Log      *slog.Logger

	Knowledge *knowledge.Service
}

// AdvanceCall takes a durable call one step.
func (a *Activities) AdvanceCall(ctx context.Context, id string, lastTry bool) (flow.CallState, error) {
	return advance(ctx, a, id, func(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
		return a.Calls.Advance(ctx, id, lastTry)
	})
}

// AdvanceConsent takes a sign-in as far as it can go without its person.
func (a *Activities) AdvanceConsent(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Consents.Advance)
}

// RevokeGrant is one try at revoking a token at its provider.
func (a *Activities) RevokeGrant(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Grants.Revoke)
}

// RefreshGrant is one try at renewing a version of a token.
func (a *Activities) RefreshGrant(ctx context.Context, subject string) (flow.Step, error) {
	defer heartbeat(ctx)()
	step, err := a.Grants.RefreshAhead(ctx, subject)
	return step, a.retryable(ctx, err)
}

// WakeDueGrants starts the refresh of every grant that is due.
func (a *Activities) WakeDueGrants(ctx context.Context) error {
	return a.retryable(ctx, a.Grants.WakeDue(ctx))
}

// Deliver tries whatever is due of a notice's mail and webhooks.
func (a *Activities) Deliver(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Notices.Deliver)
}

// PlanSweep queues the connections to check, and returns the number of batches.
func (a *Activities) PlanSweep(ctx context.Context, secondPass bool) (int, error) {
	defer heartbeat(ctx)()
	batches, err := a.Health.Plan(ctx, secondPass)
	return batches, a.retryable(ctx, err)
}

// SweepBatch checks one batch.
func (a *Activities) SweepBatch(ctx context.Context, batch int32) error {
	defer heartbeat(ctx)()
	return a.retryable(ctx, a.Health.Sweep(ctx, batch))
}

// BeginSync starts the hourly sync of the registry.
func (a *Activities) BeginSync(ctx context.Context) error {
	return a.retryable(ctx, a.Registry.BeginScheduled(ctx))
}

// AdvanceSync reads the next pages of the registry.
func (a *Activities) AdvanceSync(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Registry.Advance)
}

// AdvanceCheck checks the next batch of the catalog.
func (a *Activities) AdvanceCheck(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Checks.Advance)
}

// advance takes the row that a workflow carries one step.
func advance[State any](ctx context.Context, a *Activities, id string, step func(context.Context, uuid.UUID) (State, error)) (state State, err error) {
	row, err := uuid.Parse(id)
	if err != nil {
		return state, temporal.NewNonRetryableApplicationError("the workflow's input is not an id", "", nil)
	}
	defer heartbeat(ctx)()
	state, err = step(ctx, row)
	return state, a.retryable(ctx, err)
}

// retryable logs an error, and returns one that says nothing of it, since the history keeps whatever is returned.
func (a *Activities) retryable(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	info := activity.GetInfo(ctx)
	a.Log.WarnContext(ctx, "an activity failed", "activity", info.ActivityType.Name, "workflow", info.WorkflowExecution.ID, "error", err)
	return temporal.NewApplicationError("the worker's log has the cause", "")
}

// heartbeat shows Temporal that this worker lives, until it is stopped.
func heartbeat(ctx context.Context) (stop func()) {
	beating, stop := context.WithCancel(ctx)
	go func() {
		for ticks := time.Tick(heartbeatEvery); ; {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx)
			case <-beating.Done():
				return
			}
		}
	}()
	return stop
}
