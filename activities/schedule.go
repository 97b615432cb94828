package activities

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"sluice/internal/automation/schedule"
	"sluice/internal/core/flow"
)

// Schedule holds the activities of the schedules of routines and pipelines.
type Schedule struct {
	Routines, Pipelines schedule.Owner
}

// StartRoutineRun starts the run of a routine's firing.
func (a *Schedule) StartRoutineRun(ctx context.Context, id uuid.UUID) error {
	return a.Routines.Fire(ctx, id, firingOf(ctx))
}

// GiveUpRoutineFiring has a routine say that its run could not be started.
func (a *Schedule) GiveUpRoutineFiring(ctx context.Context, id uuid.UUID) error {
	return a.Routines.RecordFiringFailure(ctx, id)
}

// SetRoutineSchedule creates, changes or deletes a routine's Schedule, to match its row.
func (a *Schedule) SetRoutineSchedule(ctx context.Context, id uuid.UUID) error {
	return keepSchedule(ctx, a.Routines, flow.Routine, id)
}

// GiveUpRoutineSchedule has a routine say that its Schedule could not be set.
func (a *Schedule) GiveUpRoutineSchedule(ctx context.Context, id uuid.UUID) error {
	return a.Routines.RecordScheduleFailure(ctx, id)
}

// StartPipelineSearch starts the search of a pipeline's firing.
func (a *Schedule) StartPipelineSearch(ctx context.Context, id uuid.UUID) error {
	return a.Pipelines.Fire(ctx, id, firingOf(ctx))
}

// GiveUpPipelineFiring has a pipeline say that its search could not be started.
func (a *Schedule) GiveUpPipelineFiring(ctx context.Context, id uuid.UUID) error {
	return a.Pipelines.RecordFiringFailure(ctx, id)
}

// SetPipelineSchedule creates, changes or deletes a pipeline's Schedule, to match its row.
func (a *Schedule) SetPipelineSchedule(ctx context.Context, id uuid.UUID) error {
	return keepSchedule(ctx, a.Pipelines, flow.Pipeline, id)
}

// GiveUpPipelineSchedule has a pipeline say that its Schedule could not be set.
func (a *Schedule) GiveUpPipelineSchedule(ctx context.Context, id uuid.UUID) error {
	return a.Pipelines.RecordScheduleFailure(ctx, id)
}

// firingOf names a firing by its workflow's id, in which a Schedule puts the moment that it fired for.
func firingOf(ctx context.Context) string { return activity.GetInfo(ctx).WorkflowExecution.ID }

// keepSchedule has Temporal start the workflow whenever the row's timetable says.
func keepSchedule(ctx context.Context, owner schedule.Owner, workflow string, id uuid.UUID) error {
	timetable, err := owner.Timetable(ctx, id)
	if err != nil {
		return err
	}
	if err := setSchedule(ctx, workflow, id, timetable); err != nil {
		return fmt.Errorf("set the Schedule in Temporal: %w", err)
	}
	return owner.ClearScheduleFailure(ctx, id)
}

// setSchedule deletes the row's Schedule if the timetable is nil.
func setSchedule(ctx context.Context, workflow string, row uuid.UUID, timetable *schedule.Timetable) error {
	schedules := activity.GetClient(ctx).ScheduleClient()
	deployment := flow.DeploymentOf(activity.GetInfo(ctx).TaskQueue)
	id := deployment + "/" + strings.ToLower(workflow) + "/" + row.String()
	if timetable == nil {
		err := schedules.GetHandle(ctx, id).Delete(ctx)
		if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
			return nil
		}
		return err
	}
	spec := specOf(timetable)
	action := &client.ScheduleWorkflowAction{
		ID: id, Workflow: workflow, Args: []any{row.String()}, TaskQueue: flow.ControlQueue.In(deployment),
	}
	// Of the firings that an outage of up to a day swallowed, one is made up.
	_, err := schedules.Create(ctx, client.ScheduleOptions{
		ID: id, Spec: spec, Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: 24 * time.Hour,
		Action: action,
	})
	if !errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return err
	}
	replace := func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		in.Description.Schedule.Spec = &spec
		in.Description.Schedule.Action = action
		return &client.ScheduleUpdate{Schedule: &in.Description.Schedule}, nil
	}
	return schedules.GetHandle(ctx, id).Update(ctx, client.ScheduleUpdateOptions{DoUpdate: replace})
}

// specOf spells a cron expression out. Given the text, Temporal would want both the day of the month and the day of the
// week to match, where cron is content with either.
func specOf(t *schedule.Timetable) client.ScheduleSpec {
	cron := t.CronSpec()
	if cron == nil {
		offset := time.Duration(t.Since.Unix()%int64(t.Every.Seconds())) * time.Second
		return client.ScheduleSpec{
			Intervals: []client.ScheduleIntervalSpec{{Every: t.Every, Offset: offset}},
			StartAt:   t.Since.Add(time.Second),
		}
	}
	calendar := client.ScheduleCalendarSpec{
		Minute: ranges(cron.Minute), Hour: ranges(cron.Hour), Month: ranges(cron.Month),
		DayOfMonth: ranges(cron.Dom), DayOfWeek: ranges(cron.Dow),
	}
	spec := client.ScheduleSpec{Calendars: []client.ScheduleCalendarSpec{calendar}, TimeZoneName: cron.Location.String()}
	// The parser sets this bit in a field that was written as *.
	const star = 1 << 63
	if namesBothDays := (cron.Dom|cron.Dow)&star == 0; namesBothDays {
		byMonthDay, byWeekday := calendar, calendar
		byMonthDay.DayOfWeek = nil
		byWeekday.DayOfMonth = nil
		spec.Calendars = []client.ScheduleCalendarSpec{byMonthDay, byWeekday}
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
