package chaos

import (
	"regexp"
	"testing"

	"go.temporal.io/sdk/client"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// hasTimedOut reports whether Temporal has given up the first try at a run's step.
func hasTimedOut(t *testing.T, engine client.Client, r apptest.Run) bool {
	t.Helper()
	described, err := engine.DescribeWorkflowExecution(t.Context(), "run/"+r.ID, "")
	assert.NoError(t, err)
	for _, step := range described.GetPendingActivities() {
		if step.GetAttempt() > 1 {
			return true
		}
	}
	return false
}

func TestATurnAndAToolCallUnderWayOutlastAStalledTemporal(t *testing.T) {
	t.Parallel()
	temporal := newValve(t, testkit.Engine(t).TemporalAddress, nil)
	sluice := apptest.Start(t, "SLUICE_TEMPORAL_ADDRESS="+temporal.address)

	answer := make(chan struct{})
	asking := sluice.NewOrganization(t).NewHostedScene("openai", "none",
		apptest.Play(apptest.Turn{Text: "Half", Pause: answer, More: " and half."}))
	calling := sluice.NewOrganization(t).NewHostedScene("openai", "none",
		apptest.Play(apptest.UseTools("notes_read", `{}`, "notes_write", `{}`)))
	arrived, release := calling.Stall()
	askingRun := asking.Bot.StartRun(asking.Agent, "Go.")
	callingRun := calling.Bot.StartRun(calling.Agent, "Go.")
	testkit.Eventually(t, "the turn to be under way", func() bool { return asking.Bot.Transcript(askingRun).Partial != "" })
	testkit.Receive(t, "one of the calls", arrived)
	testkit.Receive(t, "the other call", arrived)

	engine := apptest.TemporalClient(t)
	temporal.blackHole()
	for _, r := range []apptest.Run{askingRun, callingRun} {
		testkit.Eventually(t, "Temporal to time the step out", func() bool { return hasTimedOut(t, engine, r) })
		failedHeartbeat := regexp.MustCompile(`RecordActivityHeartbeat with error.*run/` + r.ID)
		testkit.Eventually(t, "the worker to cancel the step", func() bool {
			return failedHeartbeat.MatchString(sluice.Log.String())
		})
	}
	temporal.refuse()
	temporal.open()
	for _, r := range []apptest.Run{askingRun, callingRun} {
		testkit.Eventually(t, "another attempt to find the run claimed", func() bool {
			return apptest.WaitsFor(t, "run/"+r.ID, "an earlier attempt to finish")
		})
	}
	close(answer)
	release()

	assert.Equal(t, "the answer", asking.Bot.AwaitAnswer(askingRun), "Half and half.")
	assert.Equal(t, "the requests for the turn", len(asking.Model.Requests()), 1)
	assert.Contains(t, calling.Bot.AwaitAnswer(callingRun), "read {}", "write {}")
	assert.Equal(t, "the calls at the server", calling.Server.Count("tools/call"), 2)
	assert.Equal(t, "the requests for the turns before and after the calls", len(calling.Model.Requests()), 2)
}
