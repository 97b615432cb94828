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

	"sluice/internal/call"
	"sluice/internal/flow"
	"sluice/internal/identity"
)

const heartbeatEvery = 2 * time.Second

// Activities has one exported method for each activity in flow, under the same name.
type Activities struct {
	Calls  *call.Service
	People *identity.Service
	Log    *slog.Logger
}

// AdvanceCall takes a durable call one step.
func (a *Activities) AdvanceCall(ctx context.Context, id string, lastTry bool) (flow.CallState, error) {
	callID, err := uuid.Parse(id)
	if err != nil {
		return flow.CallState{}, temporal.NewNonRetryableApplicationError("the workflow's input is not a call's id", "", nil)
	}
	defer heartbeat(ctx)()
	state, err := a.Calls.Advance(ctx, callID, lastTry)
	return state, a.retryable(ctx, err)
}

// TidyCalls mends the calls that a crash or a lost workflow left behind.
func (a *Activities) TidyCalls(ctx context.Context) error { return a.retryable(ctx, a.Calls.Tidy(ctx)) }

// TidyIdentity deletes expired sessions, links and throttles.
func (a *Activities) TidyIdentity(ctx context.Context) error {
	return a.retryable(ctx, a.People.Tidy(ctx))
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
