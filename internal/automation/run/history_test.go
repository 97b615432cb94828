package run_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/workflowservice/v1"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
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
		sluice.Query(t, "UPDATE runs SET seen_at = now() - interval '1 hour', retry_at = now() WHERE id = $1", r.ID)
		sluice.TriggerSchedule(t, "Housekeeping")
		return apptest.As[apptest.Run](s.Bot.Get("/runs/"+r.ID+"?wait=3s"), 200).Status == "completed"
	})
}
