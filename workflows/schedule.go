package workflows

import (
	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() {
	defineForRow(flow.Routine, Routine, schedules.GiveUpRoutineFiring)
	defineForRow(flow.ScheduleRoutine, ScheduleRoutine, schedules.GiveUpRoutineSchedule)
	defineForRow(flow.Pipeline, Pipeline, schedules.GiveUpPipelineFiring)
	defineForRow(flow.SchedulePipeline, SchedulePipeline, schedules.GiveUpPipelineSchedule)
}

var schedules *activities.Schedule

// Routine is one firing of a routine's Schedule. The run that it starts has a workflow of its own. If the firing is
// given up, the routine says so, and fires again at its next time.
func Routine(ctx workflow.Context, id uuid.UUID) error {
	return do(ctx, inline, schedules.StartRoutineRun, id)
}

// ScheduleRoutine makes a routine's Schedule say what its row does. It starts again if the row changed meanwhile. If it
// is given up, the routine says so, and housekeeping starts this workflow again.
func ScheduleRoutine(ctx workflow.Context, id uuid.UUID) error {
	return do(ctx, flow.ControlQueue, schedules.SetRoutineSchedule, id)
}

// Pipeline is one firing of a pipeline's Schedule, as Routine is of a routine's. It starts a search.
func Pipeline(ctx workflow.Context, id uuid.UUID) error {
	return do(ctx, inline, schedules.StartPipelineSearch, id)
}

// SchedulePipeline gives a pipeline a Schedule while it is approved, and none otherwise. It works like ScheduleRoutine.
func SchedulePipeline(ctx workflow.Context, id uuid.UUID) error {
	return do(ctx, flow.ControlQueue, schedules.SetPipelineSchedule, id)
}
