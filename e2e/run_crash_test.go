package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"go.temporal.io/api/workflowservice/v1"

	"sluice/internal/testkit"
)

func TestRunsThatACrashCutsOffCompleteAndRepeatNoEffect(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	write := using("notes_write", `{}`)
	var crashed atomic.Bool
	asking := sluice.organization(t).hosted("anthropic", "none", func(r asked) turn {
		if r.Step == 1 && !crashed.Load() {
			return turn{Text: "Half a", Pause: make(chan struct{})}
		}
		return playing(write)(r)
	})
	waiting, sending := sluice.organization(t).hosted("openai", "writes", playing(write)), sluice.organization(t).hosted("openai", "none", playing(write))
	arrived, _ := sending.stall()
	// This one's model is kept from answering, so that its call's result can be taken back from the run.
	noting := sluice.organization(t).hosted("openai", "none", *asking.model.script.Load())
	scenes := []*hosted{asking, waiting, sending, noting}
	var runs []run
	for _, s := range scenes {
		runs = append(runs, s.bot.ask(s.agent, "Go."))
	}
	testkit.Eventually(t, "a turn to be under way", func() bool {
		return asking.bot.transcript(runs[0]).Partial != "" && noting.bot.transcript(runs[3]).Partial != ""
	})
	held := waiting.bot.holds(runs[1])
	receive(t, "the call that has run", arrived)

	sluice.kill()
	crashed.Store(true)
	sluice.query(t, "UPDATE run_uses SET call_id = NULL, outcome = '', result = NULL, ended_at = NULL WHERE run_id = $1", runs[3].ID)
	sluice.run(t)
	waiting.owner.approve(held)

	for i, want := range []string{"Done. write {}", "Done. write {}", "outcome is unknown", "Done. write {}"} {
		contains(t, scenes[i].bot.answer(runs[i]), want)
		scenes[i].effects(`{}`)
		finished(t, "run/"+runs[i].ID, "crashed")
	}
	equal(t, "the requests to each model", []int{len(asking.model.Requests()), len(waiting.model.Requests()), len(sending.model.Requests())}, []int{3, 2, 2})
}

func TestARunOfTwoHundredStepsKeepsItsHistoriesShortAndItsWordsSealed(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).hosted("openai", "none", func(r asked) turn {
		switch {
		case r.Step == 199:
			return turn{Text: "marker-output"}
		case r.Step%2 == 0:
			return using("notes_write", fmt.Sprintf(`{"marker":%d}`, r.Step))
		}
		return using("notes_read", `{"text":"marker-result"}`)
	})
	s.owner.republish(s.agent, merge(s.model.spec(bind(s.connection, "none")), object{"max_steps": 200})).want(200)
	r := s.bot.ask(s.agent, "marker-prompt")
	for step := 10; step <= 200; step += 10 {
		testkit.Eventually(t, fmt.Sprint("step ", step), func() bool { return as[run](s.bot.get("/runs/"+r.ID+"?wait=1s"), 200).Steps >= step })
	}
	equal(t, "the output", s.bot.answer(r), "marker-output")
	equal(t, "the requests and the effects", []int{len(s.model.Requests()), len(s.server.Effects())}, []int{200, 100})
	finished(t, "run/"+r.ID, "continued")

	var lengths []int64
	testkit.Eventually(t, "the run's histories to be listed", func() bool {
		all, err := temporalClient(t).ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: "WorkflowId = 'run/" + r.ID + "' AND ExecutionStatus != 'Running'"})
		must(t, err)
		lengths = nil
		for _, execution := range all.GetExecutions() {
			lengths = append(lengths, execution.GetHistoryLength())
		}
		return len(lengths) > 1
	})
	if t.Log("the events in each history:", lengths); slices.Max(lengths) >= 4000 {
		t.Errorf("a history has %d events", slices.Max(lengths))
	}
	lacks(t, sluice.histories(t), "marker")
	lacks(t, sluice.log.String(), "marker")
	lacks(t, strings.ToLower(sluice.dump(t)), "marker", hexOf("marker"))
}

func TestARunWhoseWorkflowIsLostIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	sluice, goOn := shared(t), make(chan struct{})
	s := newHosted(t, "none")
	s.model.follow(func(asked) turn {
		select {
		case <-goOn:
			return turn{Text: "Done."}
		default:
			return turn{Status: 429, RetryAfter: "600"}
		}
	})
	r := s.bot.ask(s.agent, "Go.")
	testkit.Eventually(t, "the refusal", func() bool { return s.bot.transcript(r).Error != "" })
	must(t, temporalClient(t).TerminateWorkflow(t.Context(), "run/"+r.ID, "", ""))
	close(goOn)
	testkit.Eventually(t, "the run to go on", func() bool {
		sluice.query(t, "UPDATE runs SET seen_at = now() - interval '1 hour', retry_at = now() WHERE id = $1", r.ID)
		sluice.runNow(t, "Housekeeping")
		return as[run](s.bot.get("/runs/"+r.ID+"?wait=3s"), 200).Status == "completed"
	})
}
