package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	temporal "go.temporal.io/sdk/client"

	"sluice/internal/testkit"
)

var recording = flag.Bool("record", false, "add the histories that workflows/testdata lacks, and rewrite docs/openapi.json")

// finished waits for a workflow to complete. With -record it keeps the history under a name that is not taken yet.
func finished(t testing.TB, workflowID, name string) {
	t.Helper()
	c := temporalClient(t)
	testkit.Eventually(t, "the workflow "+workflowID+" to complete", func() bool {
		run, err := c.DescribeWorkflowExecution(t.Context(), workflowID, "")
		return err == nil && run.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED
	})
	if !*recording {
		return
	}
	var whole history.History
	for events := c.GetWorkflowHistory(t.Context(), workflowID, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		must(t, err)
		whole.Events = append(whole.Events, event)
	}
	workflow := whole.GetEvents()[0].GetWorkflowExecutionStartedEventAttributes().GetWorkflowType().GetName()
	path := filepath.Join(testkit.Root(t), "workflows", "testdata", workflow+"-"+name+".json")
	if _, err := os.Stat(path); err == nil {
		return
	}
	text, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(&whole)
	must(t, err)
	host, err := os.Hostname()
	must(t, err)
	anonymous := strings.NewReplacer("@"+host+"@", "@host@", `"`+host+":", `"host:`).Replace(string(text))
	must(t, os.WriteFile(path, []byte(anonymous+"\n"), 0o644))
}

// awaitNextSecond keeps two firings of a schedule apart. Each is named after its second, and a repeated name starts nothing.
func awaitNextSecond() { time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second))) }

// runNow has one of the deployment's schedules start its workflow, and returns that workflow's id.
func (s *instance) runNow(t testing.TB, name string) (workflowID string) {
	t.Helper()
	schedule := temporalClient(t).ScheduleClient().GetHandle(t.Context(), s.setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/"+name)
	runs := func() (count int) {
		described, err := schedule.Describe(t.Context())
		if err != nil {
			return -1
		}
		for _, action := range described.Info.RecentActions {
			workflowID = action.StartWorkflowResult.WorkflowID
		}
		return described.Info.NumActions
	}
	testkit.Eventually(t, "the schedule "+name, func() bool { return runs() >= 0 })
	before := runs()
	awaitNextSecond()
	must(t, schedule.Trigger(t.Context(), temporal.ScheduleTriggerOptions{Overlap: enums.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL}))
	testkit.Eventually(t, "a run of "+name, func() bool { return runs() > before })
	return workflowID
}
