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

func TestARunOfTwoHundredStepsKeepsItsHistoriesShortAndItsWordsSealed(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none", func(r apptest.ModelRequest) apptest.Turn {
		switch {
		case r.Step == 199:
			return apptest.Turn{Text: "marker-output"}
		case r.Step%2 == 0:
			return apptest.UseTools("notes_write", fmt.Sprintf(`{"marker":%d}`, r.Step))
		}
		return apptest.UseTools("notes_read", `{"text":"marker-result"}`)
	})
	s.Owner.Republish(s.Agent,
		apptest.Merge(s.Model.Spec(apptest.Bind(s.Connection, "none")), object{"max_steps": 200})).Want(200)
	r := s.Bot.StartRun(s.Agent, "marker-prompt")
	for step := 10; step <= 200; step += 10 {
		testkit.Eventually(t, fmt.Sprint("step ", step),
			func() bool { return apptest.As[apptest.Run](s.Bot.Get("/runs/"+r.ID+"?wait=1s"), 200).Steps >= step })
	}
	assert.Equal(t, "the output", s.Bot.AwaitAnswer(r), "marker-output")
	assert.Equal(t, "the requests and the effects", []int{len(s.Model.Requests()), len(s.Server.Effects())},
		[]int{200, 100})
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
