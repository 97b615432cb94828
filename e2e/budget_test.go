package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
)

type monthSpend struct{ Cost, Reserved, Unconfirmed float64 }

func (c *client) spend() monthSpend {
	c.t.Helper()
	return as[monthSpend](c.get("/spend"), 200)
}

// priceOutput makes a token of output cost a tenth of a cent. Input is free, so that a cost does not depend on the
// wording of the instructions.
func (h *hosted) priceOutput(more ...object) {
	h.owner.t.Helper()
	h.owner.patch("/models/"+h.model.ID, merge(object{"input_price": 0, "output_price": 1000}, more...)).want(200)
}

// waitsForBudget reports whether a run is in line for a budget.
func (c *client) waitsForBudget(r run) bool {
	c.t.Helper()
	return strings.Contains(as[run](c.get("/runs/"+r.ID), 200).Error, "have reserved the rest of the budget")
}

// askThirty starts 30 runs on two processes, and returns when each is either at the model or in line.
func (h *hosted) askThirty(t *testing.T) (runs []run) {
	t.Helper()
	callers := []*client{h.bot, h.bot.on(sharedReplica(t))}
	for i := range 30 {
		runs = append(runs, callers[i%2].ask(h.agent, fmt.Sprint("Task ", i)))
	}
	testkit.Eventually(t, "every run to ask or to wait", func() bool {
		arrived := len(h.model.Requests())
		for _, r := range runs {
			if h.bot.waitsForBudget(r) {
				arrived++
			}
		}
		return arrived == len(runs)
	})
	return runs
}

func TestThirtyRunsAtOnceStayWithinABudget(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	answer := make(chan struct{})
	s := newHosted(t, "none", turn{Pause: answer, More: "Done.", OutputTokens: 500})
	s.priceOutput(object{"max_output_tokens": 500})
	s.owner.put("/budget", object{"monthly": 1}).want(200)
	runs := s.askThirty(t)
	equal(t, "the requests under way", len(s.model.Requests()), 2)
	equal(t, "the spend meanwhile", s.owner.spend(), monthSpend{Reserved: 1})
	contains(t, s.owner.send("GET", "/runs/spend", nil).words(200), "Reserved", "$1.00")

	close(answer)
	ends := map[string]int{}
	for _, r := range runs {
		testkit.Eventually(t, "the run to end", func() bool {
			r = as[run](s.bot.get("/runs/"+r.ID+"?wait=30s"), 200)
			return r.Status != "running"
		})
		ends[r.Status+" "+r.Error]++
	}
	equal(t, "how the runs ended", ends, map[string]int{
		"completed ": 2,
		"budget_exceeded The organization's budget of $1 for this month is used up. An administrator can raise it.": 28,
	})
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 1})
}

func TestRunsWaitForReservationsAndThenAllComplete(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	answer := make(chan struct{})
	s := newHosted(t, "none", turn{Pause: answer, More: "Done."})
	s.priceOutput(object{"max_output_tokens": 500})
	s.owner.put("/agents/"+s.agent.ID+"/budget", object{"monthly": 1}).want(200)
	runs := s.askThirty(t)
	equal(t, "the requests under way", len(s.model.Requests()), 2)

	close(answer)
	for _, r := range runs {
		equal(t, "the error of a run that waited", s.bot.reaches(r, "completed").Error, "")
	}
	for _, request := range s.model.Requests() {
		equal(t, "the limit, which other runs' reservations must not lower", request.OutputLimit, 500)
	}
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 0.3})
}

func TestAWaitForABudgetNeitherRenewsNorUsesUpThePatienceWithAModel(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice, answer := shared(t), make(chan struct{})
	s := newHosted(t, "none", turn{Text: "Half", Pause: answer, More: " and half."})
	s.priceOutput()
	s.owner.put("/budget", object{"monthly": 1}).want(200)
	first := s.bot.ask(s.agent, "Go.")
	testkit.Eventually(t, "the turn to be under way", func() bool { return s.bot.transcript(first).Partial != "" })
	failing, waiting := s.bot.ask(s.agent, "Go too."), s.bot.ask(s.agent, "Go as well.")
	bothWait := func() bool { return s.bot.waitsForBudget(failing) && s.bot.waitsForBudget(waiting) }
	testkit.Eventually(t, "both runs to wait", bothWait)

	// Both runs' first failure was an hour ago. One has waited since then, and the other is about to join the line.
	sluice.query(t, "UPDATE runs SET failing_since = now() - interval '1 hour', awaits_budget_since = now() - interval '1 hour' WHERE id = $1", waiting.ID)
	sluice.query(t, "UPDATE runs SET failing_since = now() - interval '1 hour', awaits_budget_since = NULL, error = '' WHERE id = $1", failing.ID)
	testkit.Eventually(t, "both runs to wait again", bothWait)

	var failedOnce atomic.Bool
	s.model.follow(func(r asked) turn {
		if strings.Contains(r.Body, "Go as well.") && failedOnce.Swap(true) {
			return turn{Text: "Done."}
		}
		return turn{Status: 503}
	})
	close(answer)
	contains(t, s.bot.reaches(failing, "failed").Error, "overloaded or unavailable")
	equal(t, "the answer of the run that had only waited", s.bot.answer(waiting), "Done.")
}

func TestASmallBudgetShortensTheAnswerAndSaysSo(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	for _, provider := range providers {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			s := shared(t).organization(t).hosted(provider, "none", playing())
			s.owner.put("/budget", object{"monthly": 0.02}).want(200)
			equal(t, "a short answer", s.bot.answer(s.bot.ask(s.agent, "Go.")), "Done.")

			// This model takes the most that a tokenizer can, and writes until it is stopped.
			s.model.follow(func(r asked) turn { return turn{Text: "Once upon", InputTokens: len(r.Body), OutputTokens: 50_000} })
			cut := s.bot.reaches(s.bot.ask(s.agent, "Go on and on."), "budget_exceeded")
			contains(t, cut.Error, "cut off", "organization's budget of $0.02 for this month")
			equal(t, "the text so far", cut.Output, "Once upon")
			if cost := s.owner.spend().Cost; cost > 0.02 || cost < 0.015 {
				t.Errorf("the cost is $%v, want most of $0.02 and no more", cost)
			}
			s.bot.post("/agents/"+s.agent.ID+"/run", object{"prompt": strings.Repeat("Long. ", 500)}).refused(402, "too little left", "must reserve")
		})
	}
}

func TestAModelsTestAndEmbeddingsKeepToTheBudget(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	owner := shared(t).organization(t)
	chat := owner.brain("openai", playing())
	contains(t, owner.post("/models/"+chat.ID+"/test", nil).Body, `"ok":true`)
	equal(t, "the spend after a test", owner.spend(), monthSpend{Cost: 0.0003})

	embedder := owner.embedder("Embedder", byTopic)
	base := owner.base("Handbook", object{"embedding_model_id": embedder.ID})
	owner.put("/budget", object{"monthly": 0.0004}).want(200)
	contains(t, owner.post("/models/"+chat.ID+"/test", nil).Body, `"ok":false`, "budget of $0.0004")
	contains(t, owner.takeIn(base, "failed", asFile("a.md", "A refund takes five days.")).Error, "budget of $0.0004")
	contains(t, owner.lookUp("refund").Notices[0], "budget of $0.0004")
	equal(t, "the requests", []int{len(chat.Requests()), len(embedder.Requests())}, []int{1, 0})
}

func TestAnAnswerThatCannotBeStoredIsCountedAndNotAskedForWithoutEnd(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice := start(t)
	s := sluice.administrator(t).hosted("openai", "none", playing())
	sluice.query(t, "ALTER TABLE run_turns ADD CONSTRAINT full_disk CHECK (false) NOT VALID")
	failed := s.bot.reaches(s.bot.ask(s.agent, "Go."), "failed")
	contains(t, failed.Error, "could not store")
	equal(t, "the requests and the run's cost", []any{len(s.model.Requests()), failed.Cost}, []any{1, 0.0003})
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 0.0003})

	embedder := s.owner.embedder("Embedder", byTopic)
	base := s.owner.base("Handbook", object{"embedding_model_id": embedder.ID})
	sluice.query(t, "ALTER TABLE embeddings ADD CONSTRAINT full_disk CHECK (false) NOT VALID")
	contains(t, s.owner.takeIn(base, "failed", asFile("a.md", "A refund takes five days.")).Error, "could not store")
	equal(t, "the requests for vectors", len(embedder.Requests()), 1)

	// Here even the failure cannot be stored, as if each attempt had died with its answer.
	sluice.query(t, "ALTER TABLE runs ADD CONSTRAINT no_failure CHECK (error NOT LIKE '%could not store%') NOT VALID")
	contains(t, s.bot.reaches(s.bot.ask(s.agent, "Go."), "failed").Error, "asked 5 times")
	equal(t, "the requests", len(s.model.Requests()), 6)
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 1.0018})
}

func TestVectorsAreNotBoughtAgainWhilePostgresIsShortOfRoom(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	owner := sluice.administrator(t)
	embedder := owner.embedder("Embedder", byTopic)
	base := owner.base("Handbook", object{"embedding_model_id": embedder.ID})
	// A sequence is not rolled back, so the third try succeeds.
	sluice.query(t, "CREATE SEQUENCE tries")
	sluice.query(t, `CREATE FUNCTION fail_twice() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN IF nextval('tries') <= 2 THEN RAISE disk_full; END IF; RETURN NULL; END $$`)
	sluice.query(t, "CREATE TRIGGER fail_twice BEFORE INSERT ON embeddings EXECUTE FUNCTION fail_twice()")

	owner.takeIn(base, "ready", asFile("a.md", "A refund takes five days."))
	equal(t, "the tries to store the vectors", sluice.query(t, "SELECT last_value::text FROM tries"), []string{"3"})
	equal(t, "the requests for vectors", len(embedder.Requests()), 1)
}

func TestALostReplyToCommitCountsATurnOnce(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	lost := map[string]*atomic.Bool{"CreateReservation": {}, "AddSpend": {}, "CreateTurn": {}}
	_, through := valveBefore(t, testkit.Database(t), inspectSQL(func(at sqlMoment) bool {
		once, watched := lost[at.query]
		return !watched || at.phase != afterCommit || once.Swap(true)
	}))
	sluice := newInstance(t, usualSettings, outsideStores(t, through)).runFor(t)
	s := sluice.administrator(t).hosted("openai", "none", playing())
	s.owner.put("/budget", object{"monthly": 0.05}).want(200)

	r := s.bot.ask(s.agent, "Go.")
	s.bot.answer(r)
	// The run shows its end before the commit is repeated, and its workflow ends after that.
	finished(t, "run/"+r.ID, "crashed")
	r = s.bot.reaches(r, "completed")
	equal(t, "the requests and the run's cost", []any{len(s.model.Requests()), r.Cost}, []any{1, 0.0003})
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 0.0003})
	for query, once := range lost {
		testkit.Eventually(t, "the reply to be lost after "+query, once.Load)
	}
}

func TestAPaidTurnOutlivesTheAttemptThatAskedForIt(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice, answer := shared(t), make(chan struct{})
	s := newHosted(t, "none", turn{Text: "Half", Pause: answer, More: " and half."})
	r := s.bot.ask(s.agent, "Go.")
	testkit.Eventually(t, "the turn to be under way", func() bool { return s.bot.transcript(r).Partial != "" })

	// Temporal then cancels the attempt at its next heartbeat, as it does one that has missed a heartbeat.
	must(t, temporalClient(t).TerminateWorkflow(t.Context(), "run/"+r.ID, "", ""))
	cancelled := regexp.MustCompile(`RecordActivityHeartbeat with error.*run/` + r.ID)
	testkit.Eventually(t, "the attempt to be cancelled", func() bool {
		return cancelled.MatchString(sluice.log.String() + sharedReplica(t).log.String())
	})
	sluice.query(t, "UPDATE runs SET seen_at = now() - interval '1 hour' WHERE id = $1", r.ID)
	testkit.Eventually(t, "another attempt to look at the run", func() bool {
		sluice.runNow(t, "Housekeeping")
		return len(sluice.query(t, "SELECT id::text FROM runs WHERE id = $1 AND seen_at > now() - interval '30 minutes'", r.ID)) > 0
	})

	close(answer)
	equal(t, "the answer", s.bot.answer(r), "Half and half.")
	equal(t, "the requests", len(s.model.Requests()), 1)
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 0.0003})
}

func TestACancelledOrInterruptedRequestFreesItsReservation(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice := start(t, "SLUICE_DRAIN_TIMEOUT=1s")
	// The 40 bytes are taken for 10 tokens, which cost a cent.
	s := sluice.administrator(t).hosted("openai", "none", playing(turn{Text: strings.Repeat("a", 40), Pause: make(chan struct{})}))
	s.priceOutput()
	s.owner.put("/budget", object{"monthly": 1}).want(200)
	underWay := func(r run) {
		testkit.Eventually(t, "the turn to be under way", func() bool { return len(s.bot.transcript(r).Partial) == 40 })
	}
	first := s.bot.ask(s.agent, "Go.")
	underWay(first)
	second := s.bot.ask(s.agent, "Go too.")
	testkit.Eventually(t, "the second run to wait", func() bool { return s.bot.waitsForBudget(second) })
	s.bot.post("/runs/"+first.ID+"/cancel", nil).want(200)
	underWay(second)
	equal(t, "the spend after a cancellation", s.owner.spend(), monthSpend{Cost: 0.01, Reserved: 0.99})

	sluice.stop(t)
	s.model.follow(playing())
	sluice.run(t)
	s.bot.answer(second)
	equal(t, "the spend after a restart", s.owner.spend(), monthSpend{Cost: 0.03})
}

func TestTheRequestOfAKilledProcessStillCountsAgainstTheBudget(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice := start(t)
	s := sluice.administrator(t).hosted("openai", "none", playing(turn{Text: "Half a", Pause: make(chan struct{})}))
	s.priceOutput(object{"max_output_tokens": 600})
	s.owner.put("/budget", object{"monthly": 1}).want(200)
	r := s.bot.ask(s.agent, "Go.")
	testkit.Eventually(t, "the turn to be under way", func() bool { return s.bot.transcript(r).Partial != "" })

	sluice.kill()
	s.model.follow(playing())
	sluice.run(t)
	meanwhile := s.owner.spend()
	if held := meanwhile.Reserved + meanwhile.Unconfirmed; held < 0.6 {
		t.Fatalf("the lost request holds $%v, want $0.6", held)
	}
	sluice.query(t, "UPDATE reservations SET leased_until = now() WHERE amount = 600000000")
	equal(t, "the answer", s.bot.answer(r), "Done.")
	equal(t, "the limit of the second request", s.model.last().OutputLimit, 400)
	equal(t, "the spend", s.owner.spend(), monthSpend{Cost: 0.01, Unconfirmed: 0.6})

	s.owner.put("/budget", object{"monthly": 0.6}).want(200)
	s.bot.post("/agents/"+s.agent.ID+"/run", object{"prompt": "Go."}).refused(402, "counts $0.6 for requests whose end Sluice did not see")
	b := sluice.browser(t).become(s.owner)
	b.open("/runs/spend", 200)
	b.sees("Unconfirmed\n$0.60")
}
