package workflows_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
	"sluice/internal/testkit/assert"
)

var schedules *activities.Schedule

var scheduleWorkflows = map[string]struct {
	step, giveUp func(context.Context, uuid.UUID) error
}{
	flow.Routine:          {schedules.StartRoutineRun, schedules.GiveUpRoutineFiring},
	flow.Pipeline:         {schedules.StartPipelineSearch, schedules.GiveUpPipelineFiring},
	flow.ScheduleRoutine:  {schedules.SetRoutineSchedule, schedules.GiveUpRoutineSchedule},
	flow.SchedulePipeline: {schedules.SetPipelineSchedule, schedules.GiveUpPipelineSchedule},
}

func TestAFiringOrAScheduleTakesOneStep(t *testing.T) {
	for name, process := range scheduleWorkflows {
		r := newTrial(t)
		perform(r, process.step, nil)
		r.complete(name)
		r.wantSteps("0s " + activityName(process.step))
	}
}

func TestAFiringOrAScheduleThatKeepsFailingIsGivenUp(t *testing.T) {
	for name, process := range scheduleWorkflows {
		r := newTrial(t)
		perform(r, process.step, alwaysFail(flow.ErrorUnexpected))
		perform(r, process.giveUp, nil)
		if r.run(name) == nil {
			t.Fatal("the workflow succeeded, want an error")
		}
		assert.Equal(t, "the last step", r.steps[len(r.steps)-1], "1m30s "+activityName(process.giveUp))
	}
}

func TestAScheduleIsSetAgainIfItsRowChangedMeanwhile(t *testing.T) {
	for _, name := range []string{flow.ScheduleRoutine, flow.SchedulePipeline} {
		r := newTrial(t)
		perform(r, scheduleWorkflows[name].step, func(uuid.UUID) error {
			r.SignalWorkflow(string(flow.Changed), nil)
			return nil
		})
		if err := r.run(name); !workflow.IsContinueAsNewError(err) {
			t.Fatalf("the workflow ended with %v, want it to continue as new", err)
		}
	}
}
