package limits

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/workflowservice/v1"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestARunOfThreeHundredStepsKeepsItsHistoriesShortAndItsWordsSealed(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none", func(r apptest.ModelRequest) apptest.Turn {
		switch {
		case r.Step == 299:
			return apptest.Turn{Text: "marker-output"}
		case r.Step%2 == 0:
			return apptest.UseTools("notes_write", fmt.Sprintf(`{"marker":%d}`, r.Step))
		}
		return apptest.UseTools("notes_read", `{"text":"marker-result"}`)
	})
	s.Owner.Republish(s.Agent,
		apptest.Merge(s.Model.Spec(apptest.Bind(s.Connection, "none")), object{"max_steps": 300})).Want(200)
	r := s.Bot.StartRun(s.Agent, "marker-prompt")
	for step := 10; step <= 300; step += 10 {
		testkit.Eventually(t, fmt.Sprint("step ", step),
			func() bool { return apptest.As[apptest.Run](s.Bot.Get("/runs/"+r.ID+"?wait=1s"), 200).Steps >= step })
	}
	assert.Equal(t, "the output", s.Bot.AwaitAnswer(r), "marker-output")
	assert.Equal(t, "the requests and the effects", []int{len(s.Model.Requests()), len(s.Server.Effects())},
		[]int{300, 150})
	apptest.AwaitWorkflow(t, "run/"+r.ID, "continued")

	var lengths []int64
	testkit.Eventually(t, "the run's histories to be listed", func() bool {
		all, err := apptest.TemporalClient(t).ListWorkflow(t.Context(),
			&workflowservice.ListWorkflowExecutionsRequest{Query: "WorkflowId = 'run/" + r.ID + "' AND ExecutionStatus != 'Running'"})
		assert.NoError(t, err)
		lengths = nil
		for _, execution := range all.GetExecutions() {
			lengths = append(lengths, execution.GetHistoryLength())
		}
		return len(lengths) > 1
	})
	t.Log("the events in each history:", lengths)
	if slices.Max(lengths) >= 4000 {
		t.Errorf("a history has %d events", slices.Max(lengths))
	}
	assert.NotContains(t, sluice.Histories(t), "marker")
	assert.NotContains(t, sluice.Log.String(), "marker")
	assert.NotContains(t, strings.ToLower(sluice.Dump(t)), "marker", apptest.Hex("marker"))
}

func TestARunDoesNotWaitAnHourForAServerThatRefusesItsWrite(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none", apptest.UseTools("notes_write", `{}`))
	s.Server.OnCall(func(c *mcpserver.Call) { c.Status(429, "Retry-After", "3000") })
	assert.Contains(t, s.Bot.AwaitAnswer(s.Bot.StartRun(s.Agent, "Go.")), "did not run")
}

// Neither the turn nor the failure to store it can be stored, as if each attempt had died with its answer.
func TestAModelIsAskedForOneTurnAtMostFiveTimes(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none", apptest.Play())
	sluice.Query(t, "ALTER TABLE run_turns ADD CONSTRAINT full_disk CHECK (false) NOT VALID")
	sluice.Query(t, "ALTER TABLE runs ADD CONSTRAINT no_failure CHECK (error::text NOT LIKE '%could not store%') NOT VALID")

	failed := s.Bot.AwaitRun(s.Bot.StartRun(s.Agent, "Go."), "failed")

	assert.Contains(t, failed.Error, "asked 5 times")
	assert.Equal(t, "the requests", len(s.Model.Requests()), 5)
	assert.Equal(t, "the spend", s.Owner.Spend(), apptest.Spend{Cost: 0.0015})
}

func TestOneOrganizationsRunsLeaveSlotsForAnothers(t *testing.T) {
	t.Parallel()
	const share = 128
	sluice := apptest.Start(t)
	answer := make(chan struct{})
	busy := sluice.NewOrganization(t).NewHostedScene("openai", "none",
		apptest.Play(apptest.Turn{Pause: answer, More: "Done."}))
	for range share {
		busy.Bot.StartRun(busy.Agent, "Go.")
	}
	testkit.Eventually(t, "the share to be used up", func() bool { return len(busy.Model.Requests()) == share })
	waiting := busy.Bot.StartRun(busy.Agent, "Go.")
	testkit.Eventually(t, "one more run to wait", func() bool { return apptest.WaitsFor(t, "run/"+waiting.ID, "a slot") })

	other := sluice.NewOrganization(t).NewHostedScene("openai", "none", apptest.Play())
	other.Bot.AwaitAnswer(other.Bot.StartRun(other.Agent, "Go."))
	assert.Equal(t, "the busy organization's requests", len(busy.Model.Requests()), share)

	close(answer)
	busy.Bot.AwaitAnswer(waiting)
}

func TestARunWhoseStepKeepsFailingIsGivenUp(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "writes", apptest.Play(apptest.UseTools("notes_write", `{}`)))
	sluice.Query(t, "ALTER TABLE runs ADD CONSTRAINT no_claim CHECK (steps = 0 OR claimed_until IS NULL) NOT VALID")

	r := s.Owner.StartRun(s.Agent, "Go.")
	testkit.Eventually(t, "most of the step's tries", func() bool { return strings.Count(sluice.Log.String(), "no_claim") >= 7 })
	s.Owner.AwaitNotifications("work_failed")
	assert.Contains(t, s.Owner.AwaitRun(r, "failed").Error, "given up")
	assert.Equal(t, "the requests", len(s.Model.Requests()), 1)
}
