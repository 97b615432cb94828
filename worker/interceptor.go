package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
)

const heartbeatEvery = 2 * time.Second

// workerInterceptor puts an activityInterceptor around every activity.
type workerInterceptor struct {
	interceptor.WorkerInterceptorBase
	log *slog.Logger
}

func (w *workerInterceptor) InterceptActivity(
	_ context.Context, next interceptor.ActivityInboundInterceptor,
) interceptor.ActivityInboundInterceptor {
	around := &activityInterceptor{log: w.log}
	around.Next = next
	return around
}

// activityInterceptor sends an activity's heartbeats. It also logs the activity's error, and gives Temporal only the
// error's class: a history keeps whatever an activity returns, and an error may quote a server, an argument or a secret.
type activityInterceptor struct {
	interceptor.ActivityInboundInterceptorBase
	log *slog.Logger
}

func (a *activityInterceptor) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	info := activity.GetInfo(ctx)
	if info.HeartbeatTimeout > 0 {
		beating, stop := context.WithCancel(ctx)
		defer stop()
		go sendHeartbeats(beating)
	}
	result, err := a.executeAndRecover(ctx, in)
	if err == nil {
		return result, nil
	}
	a.log.WarnContext(ctx, "an activity failed", "activity", info.ActivityType.Name, "workflow", info.WorkflowExecution.ID, "error", err)
	class := classOf(err)
	options := temporal.ApplicationErrorOptions{NonRetryable: class == flow.ErrorPermanent}
	return nil, temporal.NewApplicationErrorWithOptions("the worker's log has the cause", class, options)
}

// executeAndRecover turns a panic into an error. The SDK would put its value and its stack into the history.
func (a *activityInterceptor) executeAndRecover(
	ctx context.Context, in *interceptor.ExecuteActivityInput,
) (result any, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	return a.Next.ExecuteActivity(ctx, in)
}

func classOf(err error) string {
	switch {
	case store.Unreachable(err):
		return flow.ErrorDatabaseAway
	case errors.Is(err, flow.ErrPermanent):
		return flow.ErrorPermanent
	}
	return flow.ErrorUnexpected
}

// sendHeartbeats shows Temporal that this worker is alive, until ctx ends.
func sendHeartbeats(ctx context.Context) {
	ticks := time.Tick(heartbeatEvery)
	for {
		select {
		case <-ticks:
			activity.RecordHeartbeat(ctx)
		case <-ctx.Done():
			return
		}
	}
}
