package limits

import (
	"strings"
	"testing"

	"go.temporal.io/api/enums/v1"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
)

// awaitGivingUp waits for workflows to use up a step's tries and fail.
func awaitGivingUp(t *testing.T, workflowIDs ...string) {
	t.Helper()
	temporal := apptest.TemporalClient(t)
	// The tries take most of the time that one wait is allowed.
	for _, id := range workflowIDs {
		hasFailedOrTried := func(tries int32) bool {
			described, err := temporal.DescribeWorkflowExecution(t.Context(), id, "")
			if err != nil {
				return false
			}
			steps := described.GetPendingActivities()
			failed := described.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_FAILED
			return failed || (len(steps) > 0 && steps[0].GetAttempt() >= tries)
		}
		testkit.Eventually(t, "most of the tries of "+id, func() bool { return hasFailedOrTried(7) })
		testkit.Eventually(t, id+" to fail", func() bool { return hasFailedOrTried(100) })
	}
}

func TestARoutineAndAPipelineWhoseFiringsKeepFailingSaySoOnce(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none", apptest.Play())
	routine := apptest.As[apptest.Routine](s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	researcher := sluice.NewOrganization(t).GrantCredits(100)
	researcher.AddPlacesSource(nil, mapserver.Many(1)...)
	pipeline := researcher.NewApprovedPipeline()
	sluice.Query(t, "ALTER TABLE runs ADD CONSTRAINT broken CHECK (false) NOT VALID")
	sluice.Query(t, "ALTER TABLE research_jobs ADD CONSTRAINT broken CHECK (false) NOT VALID")

	var firings []string
	for range 2 {
		firings = append(firings,
			sluice.TriggerSchedule(t, "routine/"+routine.ID), sluice.TriggerSchedule(t, "pipeline/"+pipeline.PipelineID))
	}
	awaitGivingUp(t, firings...)

	const reason = "could not be started"
	assert.Contains(t, s.Owner.Routine("/routines", routine).Error, reason)
	assert.Contains(t, s.Owner.Send("GET", "/routines/"+routine.ID, nil).PageText(200), reason)
	s.Owner.AwaitNotifications("routine_failed")
	assert.Contains(t, apptest.As[apptest.Pipeline](researcher.Get(pipeline.Path()), 200).Error, reason)
	assert.Contains(t, researcher.Send("GET", pipeline.Path(), nil).PageText(200), reason)
	researcher.AwaitNotifications("pipeline_failed")
	researcher.WantCredits(100, 0)

	sluice.Query(t, "ALTER TABLE runs DROP CONSTRAINT broken")
	s.Owner.FireRoutine("/routines", routine)
	testkit.Eventually(t, "a run to clear the error", func() bool { return s.Owner.Routine("/routines", routine).Error == "" })
}

func TestAScheduleThatCannotBeSetIsReportedAndSetLater(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none", apptest.Play())
	researcher := sluice.NewOrganization(t).GrantCredits(100)
	researcher.AddPlacesSource(nil, mapserver.Many(1)...)
	// This fails the last statement of the step that sets a Schedule. The same statement notes the failure, and is let
	// through because it then runs in a transaction, which has a lock timeout.
	sluice.Query(t, `CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
		IF current_query() LIKE '%ScheduleFailed%' AND current_setting('lock_timeout') = '0' THEN RAISE 'broken'; END IF;
		RETURN NULL; END $$`)
	for _, table := range []string{"routines", "research_pipelines"} {
		sluice.Query(t, "CREATE TRIGGER refuse BEFORE UPDATE ON "+table+" EXECUTE FUNCTION refuse()")
	}
	routine := apptest.As[apptest.Routine](s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)), 201)
	pipeline := researcher.NewApprovedPipeline()
	errorsShown := func() []string {
		return []string{
			s.Owner.Routine("/routines", routine).Error,
			apptest.As[apptest.Pipeline](researcher.Get(pipeline.Path()), 200).Error,
		}
	}

	testkit.Eventually(t, "most of the tries",
		func() bool { return strings.Count(sluice.Log.String(), "schedule has been set") >= 14 })
	s.Owner.AwaitNotifications("routine_failed")
	researcher.AwaitNotifications("pipeline_failed")
	for _, shown := range errorsShown() {
		assert.Contains(t, shown, "schedule could not be set")
	}

	sluice.Query(t, "DROP FUNCTION refuse CASCADE")
	testkit.Eventually(t, "both errors to go", func() bool {
		sluice.TriggerSchedule(t, "Housekeeping")
		return strings.Join(errorsShown(), "") == ""
	})
}
