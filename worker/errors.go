package worker

import (
	"context"
	"errors"
	"log/slog"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"

	"sluice/activities"
)

// errorHider logs the error of every activity, and gives Temporal a fixed sentence in its place. A history keeps
// whatever an activity returns, and an error may quote a server, an argument or a secret.
type errorHider struct {
	interceptor.WorkerInterceptorBase
	log *slog.Logger
}

func (h *errorHider) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	hider := &activityErrorHider{log: h.log}
	hider.Next = next
	return hider
}

type activityErrorHider struct {
	interceptor.ActivityInboundInterceptorBase
	log *slog.Logger
}

func (h *activityErrorHider) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	result, err := h.Next.ExecuteActivity(ctx, in)
	if err == nil {
		return result, nil
	}
	if errors.Is(err, activities.ErrNotAnID) {
		return nil, activities.ErrNotAnID
	}
	info := activity.GetInfo(ctx)
	h.log.WarnContext(ctx, "an activity failed", "activity", info.ActivityType.Name, "workflow", info.WorkflowExecution.ID, "error", err)
	return nil, temporal.NewApplicationError("the worker's log has the cause", "")
}
