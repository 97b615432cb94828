package worker_test

import (
	"io/fs"
	"strings"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/migrations"
)

// earlierRelease leaves in Temporal what a release with one task queue would. No worker is needed for that.
type earlierRelease struct {
	t        *testing.T
	temporal client.Client
	queue    string
}

func (r earlierRelease) start(id, workflow string, input ...any) {
	r.t.Helper()
	options := client.StartWorkflowOptions{
		ID:                       id,
		TaskQueue:                r.queue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING,
	}
	_, err := r.temporal.ExecuteWorkflow(r.t.Context(), options, workflow, input...)
	assert.NoError(r.t, err)
}

func (r earlierRelease) schedule(name string) client.ScheduleHandle {
	return r.temporal.ScheduleClient().GetHandle(r.t.Context(), r.queue+"/"+name)
}

// queueOf returns the task queue that a schedule starts its workflow on. It is empty if there is no such schedule.
func (r earlierRelease) queueOf(name string) string {
	described, err := r.schedule(name).Describe(r.t.Context())
	if err != nil {
		return ""
	}
	return described.Schedule.Action.(*client.ScheduleWorkflowAction).TaskQueue
}

func (r earlierRelease) takeOverSchedule(name string) {
	r.t.Helper()
	useOldQueue := func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		in.Description.Schedule.Action.(*client.ScheduleWorkflowAction).TaskQueue = r.queue
		return &client.ScheduleUpdate{Schedule: &in.Description.Schedule}, nil
	}
	assert.NoError(r.t, r.schedule(name).Update(r.t.Context(), client.ScheduleUpdateOptions{DoUpdate: useOldQueue}))
	testkit.Eventually(r.t, name+" to use the old queue", func() bool { return r.queueOf(name) == r.queue })
}

func (r earlierRelease) awaitEnded(id string, want enums.WorkflowExecutionStatus) {
	r.t.Helper()
	testkit.Eventually(r.t, id+" to be "+want.String(), func() bool {
		described, err := r.temporal.DescribeWorkflowExecution(r.t.Context(), id, "")
		return err == nil && described.GetWorkflowExecutionInfo().GetStatus() == want
	})
}

// repeatScheduleMigration runs the part of a migration that moves the schedules of routines and pipelines.
func repeatScheduleMigration(t *testing.T, sluice *apptest.Instance) {
	t.Helper()
	migration, err := fs.ReadFile(migrations.Files, "00034_signals.sql")
	assert.NoError(t, err)
	sluice.Query(t, string(migration[strings.Index(string(migration), "INSERT INTO outbox"):]))
}

func TestAnUpgradeCarriesOverWorkInFlightAndSchedules(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	old := earlierRelease{t: t, temporal: apptest.TemporalClient(t), queue: sluice.Setting("SLUICE_TEMPORAL_TASK_QUEUE")}
	s := sluice.Administrator(t).NewHostedScene("openai", "writes", apptest.Play())
	held := s.Hold(`{"text":"held"}`)
	routine := apptest.As[apptest.Routine](s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	old.awaitEnded("schedule-routine/"+routine.ID, enums.WORKFLOW_EXECUTION_STATUS_COMPLETED)
	schedules := []string{"Housekeeping", "HealthSweep", "routine/" + routine.ID}
	for _, name := range schedules {
		testkit.Eventually(t, "the schedule "+name, func() bool { return old.queueOf(name) != "" })
	}
	sluice.Stop(t)

	firing := old.queue + "/routine/" + routine.ID + "-2026-01-01T00:00:00Z"
	sweep := old.queue + "/HealthSweep-2026-01-01T00:00:00Z"
	old.start("call/"+held.ID, "Call", held.ID)
	old.start(firing, "Routine", routine.ID)
	old.start(sweep, "HealthSweep", map[string]int{"Passes": 1})
	for _, name := range schedules {
		old.takeOverSchedule(name)
	}
	repeatScheduleMigration(t, sluice)
	sluice.Start(t)

	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{"text":"held"}`)

	old.awaitEnded(firing, enums.WORKFLOW_EXECUTION_STATUS_COMPLETED)
	if s.Owner.Routine("/routines", routine).LastRunID == "" {
		t.Error("the firing that was in flight started no run")
	}
	old.awaitEnded(sweep, enums.WORKFLOW_EXECUTION_STATUS_TERMINATED)
	for _, name := range schedules {
		testkit.Eventually(t, name+" to use the new queue", func() bool { return old.queueOf(name) == sluice.ControlQueue() })
	}
}
