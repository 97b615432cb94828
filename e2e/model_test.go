package e2e

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/modelserver"
)

func TestAModelsKeyIsSealedAndStaysWithItsURL(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	b := owner.brain("anthropic", playing())
	path := "/models/" + b.ID
	equal(t, "the requests that creating it made", len(b.Requests()), 0)
	lacks(t, owner.get("/models").Body+owner.get(path).Body+owner.get("/audit-events").Body, modelKey)
	lacks(t, owner.member("viewer").get(path).want(200).Body, b.URL)
	owner.patch(path, object{"name": "Renamed", "base_url": b.URL + "/"}).want(200)
	contains(t, owner.post(path+"/test", nil).Body, `"ok":true`)

	other := modelserver.New(t, modelKey, playing())
	contains(t, owner.patch(path, object{"base_url": other.URL}).Body, `"has_key":false`)
	contains(t, owner.post(path+"/test", nil).Body, `"ok":false`, "401")
	owner.patch(path, object{"api_key": " Bearer " + modelKey + "\u200b\n"}).want(200)
	contains(t, owner.post(path+"/test", nil).Body, `"ok":true`)

	owner.patch(path, object{"base_url": other.URL + "?key=1"}).invalid("base_url", "api_key")
	owner.patch(path, object{"base_url": shared(t).URL}).invalid("base_url")
	owner.patch(path, object{"input_price": -1}).invalid("input_price")
	owner.post("/models", object{"name": "renamed", "provider": "openai", "model": "m", "base_url": other.URL}).invalid("name", "Another model")
}

func TestARunMeetsEachFaultOfItsModel(t *testing.T) {
	t.Parallel()
	for _, provider := range providers {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			s := shared(t).organization(t).hosted(provider, "none", nil)
			first := func(fault turn) run {
				var met atomic.Bool
				s.model.follow(func(r asked) turn {
					if !met.Swap(true) {
						return fault
					}
					return playing()(r)
				})
				return s.bot.ask(s.agent, "Go.")
			}
			for _, passing := range []turn{{Status: 429, RetryAfter: "1"}, {Status: 529}, {Text: "Half", Break: true}} {
				equal(t, "the output after a passing fault", s.bot.answer(first(passing)), "Done.")
			}
			contains(t, s.bot.reaches(first(turn{Status: 429, RetryAfter: "86400"}), "failed").Error, "429")
			lacks(t, s.bot.reaches(first(turn{Status: 403, Message: modelKey}), "failed").Error, modelKey)
			cut := s.bot.reaches(first(turn{Text: "Once upon", Stop: "cut_off"}), "failed")
			contains(t, cut.Output+cut.Error, "Once upon", "cut off")
			halfCall := using("notes_write", `{"text":"a"}`)
			halfCall.Stop = "cut_off"
			contains(t, s.bot.answer(first(halfCall)), "was not run")
			s.effects()

			refused := s.bot.reaches(first(turn{Text: "No.", Stop: "refused"}), "failed")
			contains(t, refused.Error, "refused")
			s.bot.answer(s.bot.ask(s.agent, "Something else.", following(refused)))
			equal(t, "the prompts after a refusal", s.model.last().Prompts, []string{"Something else."})
		})
	}
}

func TestAConversationThatOutgrowsItsModelLosesItsOldestRuns(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	s.model.follow(func(r asked) turn {
		if len(r.Prompts) > 2 || slices.Contains(r.Prompts, "Huge.") {
			return turn{Status: 400, Code: "context_length_exceeded"}
		}
		return turn{Text: strings.Join(r.Prompts, " ")}
	})
	r := s.bot.ask(s.agent, "One.")
	s.bot.answer(r)
	s.bot.answer(s.bot.ask(s.agent, "Two.", following(r)))
	equal(t, "what the model saw", s.bot.answer(s.bot.ask(s.agent, "Three.", following(r))), "Two. Three.")
	s.bot.reaches(s.bot.ask(s.agent, "Huge.", following(r)), "failed")
	equal(t, "what it saw next", s.bot.answer(s.bot.ask(s.agent, "Five.", following(r))), "Three. Five.")
}

func TestASchemaThatTheProviderRefusesCostsOnlyItsTool(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	s.model.follow(func(r asked) turn {
		if slices.Contains(r.Tools, "notes_write") {
			return turn{Status: 400, Code: "invalid_function_parameters", Message: "Invalid schema for function 'notes_write'."}
		}
		return playing(using("notes_read", `{}`))(r)
	})
	r := s.bot.ask(s.agent, "Go.")
	contains(t, s.bot.answer(r), "read {}")
	contains(t, s.model.last().System, "notes_write")
	equal(t, "the dropped tools", s.bot.transcript(r).Turns[0].DroppedTools, []string{"notes_write"})
	equal(t, "the requests", len(s.model.Requests()), 3)
}

func TestBudgetsAreCheckedBeforeEachRequest(t *testing.T) {
	t.Parallel()
	testkit.WithinOneDay(t)
	s := newHosted(t, "none")
	s.priceOutput()
	s.model.follow(func(asked) turn {
		read := using("notes_read", `{}`)
		read.OutputTokens = 300
		return read
	})
	other := s.owner.publishSpec(merge(s.model.spec(bind(s.connection, "none")), object{"name": "Other"}))
	s.owner.put("/agents/"+s.agent.ID+"/budget", object{"per_run": 0.5, "monthly": 0.9}).want(200)
	s.owner.put("/budget", object{"monthly": 1}).want(200)
	stops := func(a agent, steps int, cost float64, why string) {
		t.Helper()
		r := s.bot.reaches(s.bot.ask(a, "Go."), "budget_exceeded")
		contains(t, r.Error, why)
		equal(t, "the steps and the cost", []any{r.Steps, r.Cost}, []any{steps, cost})
	}
	stops(s.agent, 2, 0.5, "agent's budget of $0.5 for one run")
	stops(s.agent, 2, 0.4, "agent's budget of $0.9 for this month")
	stops(other, 1, 0.1, "organization's budget of $1")
	s.bot.post("/agents/"+other.ID+"/run", object{"prompt": "Go."}).refused(402)
	equal(t, "the requests", len(s.model.Requests()), 5)

	type sum struct{ Cost float64 }
	type report struct {
		Cost         float64
		Days, Agents []sum
	}
	spent := as[report](s.owner.get("/spend"), 200)
	equal(t, "the sums", []any{spent.Cost, spent.Days[time.Now().UTC().Day()-1].Cost, spent.Agents}, []any{1.0, 1.0, []sum{{0.9}, {0.1}}})
	equal(t, "one agent's", as[report](s.owner.get("/spend?agent_id="+other.ID), 200).Cost, 0.1)
	equal(t, "the days of another month", len(as[report](s.owner.get("/spend?month=2024-02"), 200).Days), 29)
	s.owner.get("/spend?month=May").invalid("month")
	s.owner.put("/agents/"+other.ID+"/sharing", object{"everyone": false}).want(200)
	lacks(t, s.owner.member("operator").get("/spend").want(200).Body, "Other")
}
