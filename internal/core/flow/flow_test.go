package flow_test

import (
	"testing"

	"sluice/internal/core/flow"
)

// A changed id would start a second workflow for a row whose first is still running after an upgrade.
func TestWorkflowsKeepTheirIDs(t *testing.T) {
	for workflow, want := range map[string]string{
		flow.Call:             "call/7",
		flow.Consent:          "consent/7",
		flow.Refresh:          "refresh/7",
		flow.Revoke:           "revoke/7",
		flow.Notify:           "notify/7",
		flow.Intake:           "intake/7",
		flow.RegistrySync:     "registry-sync/7",
		flow.CatalogCheck:     "catalog-check/7",
		flow.AgentRun:         "run/7",
		flow.ScheduleRoutine:  "schedule-routine/7",
		flow.ResearchJob:      "research/7",
		flow.SchedulePipeline: "schedule-pipeline/7",
	} {
		if got := (flow.Message{Workflow: workflow, Subject: "7"}).WorkflowID(); got != want {
			t.Errorf("%s has the id %q, want %q", workflow, got, want)
		}
	}
}
