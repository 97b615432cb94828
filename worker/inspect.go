package worker

import (
	"context"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
)

// pollerSilence is longer than a long poll. Temporal lists a worker for minutes after it has gone.
const pollerSilence = 90 * time.Second

// Workers counts the processes that have lately asked the task queue for work. It fails if the namespace does not exist.
func (t *Temporal) Workers(ctx context.Context) (count int, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	queue, err := t.client.DescribeTaskQueue(ctx, t.controlQueue(), enums.TASK_QUEUE_TYPE_ACTIVITY)
	for _, poller := range queue.GetPollers() {
		if time.Since(poller.GetLastAccessTime().AsTime()) < pollerSilence {
			count++
		}
	}
	return count, err
}

// IsEmpty reports whether the namespace has no open workflow and no schedule.
func (t *Temporal) IsEmpty(ctx context.Context) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	open, err := t.client.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: "ExecutionStatus = 'Running'"})
	if err != nil || open.GetCount() > 0 {
		return false, err
	}
	schedules, err := t.client.ScheduleClient().List(ctx, client.ScheduleListOptions{PageSize: 1})
	if err != nil {
		return false, err
	}
	if !schedules.HasNext() {
		return true, nil
	}
	// HasNext is true after a failure too.
	_, err = schedules.Next()
	return false, err
}
