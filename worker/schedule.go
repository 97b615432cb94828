package worker

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
)

// Schedules gives the interval of each workflow that recurs. Zero removes the workflow's schedule.
type Schedules map[string]time.Duration

// schedule has a workflow run at an interval, the first time an interval from now. A schedule that has that interval
// already keeps its times. Runs never overlap, and runs missed during an outage are not made up.
func (t *Temporal) schedule(ctx context.Context, name string, every time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	id := t.deployment + "/" + name
	handle := t.client.ScheduleClient().GetHandle(ctx, id)
	if every == 0 {
		err := handle.Delete(ctx)
		if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
			return nil
		}
		return err
	}

	every = every.Round(time.Second)
	offset := time.Duration((time.Now().Unix()-1)%int64(every.Seconds())) * time.Second
	spec := client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: every, Offset: offset}}}
	action := &client.ScheduleWorkflowAction{ID: id, Workflow: name, TaskQueue: t.controlQueue(), WorkflowExecutionTimeout: time.Hour}
	_, err := t.client.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID:            id,
		Spec:          spec,
		Action:        action,
		Overlap:       enums.SCHEDULE_OVERLAP_POLICY_SKIP,
		CatchupWindow: time.Minute,
	})
	if !errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return err
	}
	update := func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		current := in.Description.Schedule
		intervals := current.Spec.Intervals
		sameInterval := len(intervals) == 1 && intervals[0].Every == every
		currentAction, startsWorkflow := current.Action.(*client.ScheduleWorkflowAction)
		sameQueue := startsWorkflow && currentAction.TaskQueue == action.TaskQueue
		if sameInterval && sameQueue {
			return nil, temporal.ErrSkipScheduleUpdate
		}
		if !sameInterval {
			current.Spec = &spec
		}
		current.Action = action
		return &client.ScheduleUpdate{Schedule: &current}, nil
	}
	return handle.Update(ctx, client.ScheduleUpdateOptions{DoUpdate: update})
}
