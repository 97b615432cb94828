package run_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestARunWhoseWorkflowIsLostIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	goOn := make(chan struct{})
	s := apptest.NewHostedScene(t, "none")
	s.Model.Follow(func(apptest.ModelRequest) apptest.Turn {
		select {
		case <-goOn:
			return apptest.Turn{Text: "Done."}
		default:
			return apptest.Turn{Status: 429, RetryAfter: "600"}
		}
	})
	r := s.Bot.StartRun(s.Agent, "Go.")
	testkit.Eventually(t, "the refusal", func() bool { return s.Bot.Transcript(r).Error != "" })
	assert.NoError(t, apptest.TemporalClient(t).TerminateWorkflow(t.Context(), "run/"+r.ID, "", ""))
	close(goOn)
	testkit.Eventually(t, "the run to go on", func() bool {
		sluice.TriggerSchedule(t, "Housekeeping")
		return apptest.As[apptest.Run](s.Bot.Get("/runs/"+r.ID+"?wait=3s"), 200).Status == "completed"
	})
}
