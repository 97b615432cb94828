package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() {
	define(flow.Routine, Routine)
	define(flow.ScheduleRoutine, ScheduleRoutine)
	define(flow.Pipeline, Pipeline)
	define(flow.SchedulePipeline, SchedulePipeline)
}

// Routine is one firing of a routine's Schedule. The run that it starts has a workflow of its own.
func Routine(ctx workflow.Context, id string) error {
	return fire(ctx, flow.FireRoutine, id)
}

// ScheduleRoutine makes a routine's Schedule say what its row does, and again if the row changed meanwhile.
func ScheduleRoutine(ctx workflow.Context, id string) error {
	return keepSchedule(ctx, flow.ScheduleRoutine, flow.KeepSchedule, id)
}

// Pipeline is one firing of a pipeline's Schedule. The job that it starts has a workflow of its own.
func Pipeline(ctx workflow.Context, id string) error {
	return fire(ctx, flow.FirePipeline, id)
}

// SchedulePipeline gives a pipeline a Schedule while it is approved, and none otherwise.
func SchedulePipeline(ctx workflow.Context, id string) error {
	return keepSchedule(ctx, flow.SchedulePipeline, flow.KeepPipelineSchedule, id)
}

func fire(ctx workflow.Context, activity, id string) error {
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, advanceOptions), activity, id).Get(ctx, nil)
}

func keepSchedule(ctx workflow.Context, self, activity, id string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	dropSignals(ctx)
	if err := workflow.ExecuteActivity(ctx, activity, id).Get(ctx, nil); err != nil || !hasUnreadSignal(ctx) {
		return err
	}
	dropSignals(ctx)
	return workflow.NewContinueAsNewError(ctx, self, id)
}
