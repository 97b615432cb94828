package worker

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	sdk "go.temporal.io/sdk/worker"

	"sluice/activities"
	"sluice/internal/flow"
	"sluice/workflows"
)

const retryStart = 3 * time.Second

// Work runs workflows and activities until ctx ends, and then gives the activities under way the grace to finish.
func (t *Temporal) Work(ctx context.Context, acts *activities.Activities, grace time.Duration) {
	for {
		err := t.work(ctx, acts, grace)
		if ctx.Err() != nil {
			return
		}
		t.log.Warn("held calls cannot run until Temporal answers: check SLUICE_TEMPORAL_ADDRESS and SLUICE_TEMPORAL_NAMESPACE", "error", err)
		if !pause(ctx, retryStart) {
			return
		}
	}
}

func (t *Temporal) work(ctx context.Context, acts *activities.Activities, grace time.Duration) error {
	for _, name := range []string{flow.Housekeeping, flow.RenewIdle} {
		if err := t.schedule(ctx, name, time.Minute); err != nil {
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

// schedule has a workflow run at an interval, unless that has been set up before. Runs never overlap, and those missed
// during an outage are not made up.
func (t *Temporal) schedule(ctx context.Context, name string, every time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	id := t.queue + "/" + name
	_, err := t.client.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID:            id,
		Spec:          client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: every}}},
		Action:        &client.ScheduleWorkflowAction{ID: id, Workflow: name, TaskQueue: t.queue, WorkflowExecutionTimeout: 10 * every},
		Overlap:       enums.SCHEDULE_OVERLAP_POLICY_SKIP,
		CatchupWindow: every,
	})
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return nil
	}
	return err
}
