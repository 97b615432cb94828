package worker

import (
	"context"
	"time"

	sdk "go.temporal.io/sdk/worker"

	"sluice/activities"
	"sluice/workflows"
)

const (
	retryStart = 3 * time.Second
	// cachedWorkflows bounds memory however many calls wait. One that has been dropped replays its few events.
	cachedWorkflows = 1000
)

func init() { sdk.SetStickyWorkflowCacheSize(cachedWorkflows) }

// Work runs workflows and activities until ctx ends, and then gives the activities under way the grace to finish.
func (t *Temporal) Work(ctx context.Context, acts *activities.Activities, schedules Schedules, grace time.Duration) {
	for {
		err := t.work(ctx, acts, schedules, grace)
		if ctx.Err() != nil {
			return
		}
		t.log.Warn("held calls cannot run until Temporal answers: check SLUICE_TEMPORAL_ADDRESS and SLUICE_TEMPORAL_NAMESPACE", "error", err)
		if !pause(ctx, retryStart) {
			return
		}
	}
}

func (t *Temporal) work(ctx context.Context, acts *activities.Activities, schedules Schedules, grace time.Duration) error {
	for name, every := range schedules {
		if err := t.schedule(ctx, name, every); err != nil {
			return err
		}
	}
	fatal := make(chan error, 1)
	w := sdk.New(t.client, t.queue, sdk.Options{
		WorkerStopTimeout:            grace,
		MaxHeartbeatThrottleInterval: 3 * time.Second,
		OnFatalError:                 func(err error) { fatal <- err },
	})
	workflows.Register(w)
	w.RegisterActivity(acts)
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
