package worker

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"sluice/internal/testkit/assert"
)

// refusingClient stands for a Temporal that refuses to list workflows and to delete schedules.
type refusingClient struct {
	client.Client
	began   time.Time
	listsAt []int
}

func (c *refusingClient) ListWorkflow(
	context.Context, *workflowservice.ListWorkflowExecutionsRequest,
) (*workflowservice.ListWorkflowExecutionsResponse, error) {
	c.listsAt = append(c.listsAt, int(time.Since(c.began).Seconds()))
	return nil, errors.New("no listing")
}

func (*refusingClient) ScheduleClient() client.ScheduleClient { return refusingSchedules{} }

type refusingSchedules struct{ client.ScheduleClient }

func (refusingSchedules) GetHandle(context.Context, string) client.ScheduleHandle {
	return refusingSchedule{}
}

type refusingSchedule struct{ client.ScheduleHandle }

func (refusingSchedule) Delete(context.Context) error { return errors.New("no deleting") }

func TestACarryOverThatKeepsFailingLogsOnceAndBacksOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		refusing := &refusingClient{began: time.Now()}
		temporal := &Temporal{client: refusing, log: slog.New(slog.NewTextHandler(&logged, nil))}
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Second)
		defer cancel()

		temporal.CarryOver(ctx)

		assert.Equal(t, "the seconds of the tries", refusing.listsAt, []int{0, 1, 3, 7, 15, 30, 45})
		assert.Equal(t, "the lines of the log", strings.Count(logged.String(), "\n"), 1)
		assert.Contains(t, logged.String(), "no listing", "no deleting")
	})
}
