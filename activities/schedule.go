package activities

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"sluice/internal/automation/routine"
	"sluice/internal/core/flow"
)

// KeepSchedule creates, changes or deletes a routine's Schedule, to match its row.
func (a *Activities) KeepSchedule(ctx context.Context, id string) error {
	_, err := advance(ctx, a, id, func(ctx context.Context, id uuid.UUID) (struct{}, error) {
		timetable, err := a.Routines.Timetable(ctx, id)
		if err == nil {
			err = keepSchedule(ctx, flow.Routine, id, timetable)
		}
		return struct{}{}, err
	})
	return err
}

func keepSchedule(ctx context.Context, workflow string, row uuid.UUID, timetable *routine.Timetable) error {
	schedules, queue := activity.GetClient(ctx).ScheduleClient(), activity.GetInfo(ctx).TaskQueue
	id := queue + "/" + strings.ToLower(workflow) + "/" + row.String()
	if timetable == nil {
		err := schedules.GetHandle(ctx, id).Delete(ctx)
		if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
			return nil
		}
		return err
	}
	spec := specOf(timetable)
	// Of the firings that an outage of up to a day swallowed, one is made up.
	_, err := schedules.Create(ctx, client.ScheduleOptions{
		ID: id, Spec: spec, Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: 24 * time.Hour,
		Action: &client.ScheduleWorkflowAction{ID: id, Workflow: workflow, Args: []any{row.String()}, TaskQueue: queue},
	})
	if !errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return err
	}
	return schedules.GetHandle(ctx, id).Update(ctx, client.ScheduleUpdateOptions{DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		in.Description.Schedule.Spec = &spec
		return &client.ScheduleUpdate{Schedule: &in.Description.Schedule}, nil
	}})
}

// specOf spells a cron expression out. Given the text, Temporal would want both kinds of day to match, where cron is
// content with either.
func specOf(t *routine.Timetable) client.ScheduleSpec {
	if t.Cron == nil {
		offset := time.Duration(t.Since.Unix()%int64(t.Every.Seconds())) * time.Second
		return client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: t.Every, Offset: offset}}, StartAt: t.Since.Add(time.Second)}
	}
	const star = 1 << 63
	c := t.Cron
	both := client.ScheduleCalendarSpec{Minute: ranges(c.Minute), Hour: ranges(c.Hour), Month: ranges(c.Month), DayOfMonth: ranges(c.Dom), DayOfWeek: ranges(c.Dow)}
	spec := client.ScheduleSpec{Calendars: []client.ScheduleCalendarSpec{both}, TimeZoneName: c.Location.String()}
	if (c.Dom|c.Dow)&star == 0 {
		spec.Calendars = append(spec.Calendars, both)
		spec.Calendars[0].DayOfWeek, spec.Calendars[1].DayOfMonth = nil, nil
	}
	return spec
}

// ranges lists the values whose bits are set.
func ranges(bits uint64) (values []client.ScheduleRange) {
	for value := range 60 {
		if bits&(1<<value) != 0 {
			values = append(values, client.ScheduleRange{Start: value})
		}
	}
	return values
}
