package worker

import (
	"context"
	"time"

	"go.temporal.io/sdk/interceptor"
	sdk "go.temporal.io/sdk/worker"

	"sluice/workflows"
)

const (
	restartDelay = 3 * time.Second
	// cachedWorkflows bounds memory however many calls wait. A workflow that has been dropped replays its few events.
	cachedWorkflows = 1000
)

func init() { sdk.SetStickyWorkflowCacheSize(cachedWorkflows) }

// Activities holds pointers to structs of package activities. Each exported method of each struct is an activity.
type Activities []any

// Work runs workflows and activities until ctx ends, and then waits up to grace for the activities under way.
func (t *Temporal) Work(ctx context.Context, activities Activities, schedules Schedules, grace time.Duration) {
	for {
		err := t.work(ctx, activities, schedules, grace)
		if ctx.Err() != nil {
			return
		}
		t.log.Warn("held calls cannot run until Temporal answers: check SLUICE_TEMPORAL_ADDRESS and SLUICE_TEMPORAL_NAMESPACE", "error", err)
		if !sleep(ctx, restartDelay) {
			return
		}
	}
}

func (t *Temporal) work(ctx context.Context, activities Activities, schedules Schedules, grace time.Duration) error {
	for name, every := range schedules {
		if err := t.schedule(ctx, name, every); err != nil {
			return err
		}
	}
	fatal := make(chan error, 1)
	w := t.newWorker(t.queue, activities, sdk.Options{
		WorkerStopTimeout:            grace,
		MaxHeartbeatThrottleInterval: 3 * time.Second,
		OnFatalError:                 func(err error) { fatal <- err },
	})
	if err := w.Start(); err != nil {
		return err
	}
	defer w.Stop()
	select {
	case <-ctx.Done():
		return nil
	case err := <-fatal:
		return err
	}
}

// newWorker returns a worker for every workflow and the given activities, which has not been started.
func (t *Temporal) newWorker(queue string, activities Activities, options sdk.Options) sdk.Worker {
	options.Interceptors = []interceptor.WorkerInterceptor{&errorHider{log: t.log}}
	w := sdk.New(t.client, queue, options)
	workflows.Register(w)
	for _, group := range activities {
		w.RegisterActivity(group)
	}
	return w
}
