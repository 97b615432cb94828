package model_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/modelserver"
)

func TestAModelsKeyIsSealedAndStaysWithItsURL(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	b := owner.NewModel("anthropic", apptest.Play())
	path := "/models/" + b.ID
	assert.Equal(t, "the requests that creating it made", len(b.Requests()), 0)
	assert.NotContains(t, owner.Get("/models").Body+owner.Get(path).Body+owner.Get("/audit-events").Body, apptest.ModelKey)
	assert.NotContains(t, owner.NewMember("viewer").Get(path).Want(200).Body, b.URL)
	owner.Patch(path, object{"name": "Renamed", "base_url": b.URL + "/"}).Want(200)
	assert.Contains(t, owner.Post(path+"/test", nil).Body, `"ok":true`)

	other := modelserver.New(t, apptest.ModelKey, apptest.Play())
	assert.Contains(t, owner.Patch(path, object{"base_url": other.URL}).Body, `"has_key":false`)
	assert.Contains(t, owner.Post(path+"/test", nil).Body, `"ok":false`, "401")
	owner.Patch(path, object{"api_key": " Bearer " + apptest.ModelKey + "\u200b\n"}).Want(200)
	assert.Contains(t, owner.Post(path+"/test", nil).Body, `"ok":true`)

	owner.Patch(path, object{"base_url": other.URL + "?key=1"}).Invalid("base_url", "api_key")
	owner.Patch(path, object{"base_url": apptest.Shared(t).URL}).Invalid("base_url")
	owner.Patch(path, object{"input_price": -1}).Invalid("input_price")
	owner.Post("/models", object{"name": "renamed", "provider": "openai", "model": "m", "base_url": other.URL}).Invalid("name",
		"Another model")
}

func TestARunMeetsEachFaultOfItsModel(t *testing.T) {
	t.Parallel()
	for _, provider := range apptest.Providers {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewOrganization(t).NewHostedScene(provider, "none", nil)
			first := func(fault apptest.Turn) apptest.Run {
				var met atomic.Bool
				s.Model.Follow(func(r apptest.ModelRequest) apptest.Turn {
					if !met.Swap(true) {
						return fault
					}
					return apptest.Play()(r)
				})
				return s.Bot.StartRun(s.Agent, "Go.")
			}
			for _, passing := range []apptest.Turn{{Status: 429, RetryAfter: "1"}, {Status: 529}, {Text: "Half", Break: true}} {
				assert.Equal(t, "the output after a passing fault", s.Bot.AwaitAnswer(first(passing)), "Done.")
			}
			assert.Contains(t, s.Bot.AwaitRun(first(apptest.Turn{Status: 429, RetryAfter: "86400"}), "failed").Error, "429")
			assert.NotContains(t, s.Bot.AwaitRun(first(apptest.Turn{Status: 403, Message: apptest.ModelKey}), "failed").Error,
				apptest.ModelKey)
			cut := s.Bot.AwaitRun(first(apptest.Turn{Text: "Once upon", Stop: "cut_off"}), "failed")
			assert.Contains(t, cut.Output+cut.Error, "Once upon", "cut off")
			halfCall := apptest.UseTools("notes_write", `{"text":"a"}`)
			halfCall.Stop = "cut_off"
			assert.Contains(t, s.Bot.AwaitAnswer(first(halfCall)), "was not run")
			s.WantEffects()

			refused := s.Bot.AwaitRun(first(apptest.Turn{Text: "No.", Stop: "refused"}), "failed")
			assert.Contains(t, refused.Error, "refused")
			s.Bot.AwaitAnswer(s.Bot.StartRun(s.Agent, "Something else.", apptest.Following(refused)))
			assert.Equal(t, "the prompts after a refusal", s.Model.LastRequest().Prompts, []string{"Something else."})
		})
	}
}

func TestAConversationThatOutgrowsItsModelLosesItsOldestRuns(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none")
	s.Model.Follow(func(r apptest.ModelRequest) apptest.Turn {
		if len(r.Prompts) > 2 || slices.Contains(r.Prompts, "Huge.") {
			return apptest.Turn{Status: 400, Code: "context_length_exceeded"}
		}
		return apptest.Turn{Text: strings.Join(r.Prompts, " ")}
	})
	r := s.Bot.StartRun(s.Agent, "One.")
	s.Bot.AwaitAnswer(r)
	s.Bot.AwaitAnswer(s.Bot.StartRun(s.Agent, "Two.", apptest.Following(r)))
	assert.Equal(t, "what the model saw", s.Bot.AwaitAnswer(s.Bot.StartRun(s.Agent, "Three.", apptest.Following(r))), "Two. Three.")
	s.Bot.AwaitRun(s.Bot.StartRun(s.Agent, "Huge.", apptest.Following(r)), "failed")
	assert.Equal(t, "what it saw next", s.Bot.AwaitAnswer(s.Bot.StartRun(s.Agent, "Five.", apptest.Following(r))), "Three. Five.")
}

func TestASchemaThatTheProviderRefusesCostsOnlyItsTool(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none")
	s.Model.Follow(func(r apptest.ModelRequest) apptest.Turn {
		if slices.Contains(r.Tools, "notes_write") {
			return apptest.Turn{Status: 400, Code: "invalid_function_parameters", Message: "Invalid schema for function 'notes_write'."}
		}
		return apptest.Play(apptest.UseTools("notes_read", `{}`))(r)
	})
	r := s.Bot.StartRun(s.Agent, "Go.")
	assert.Contains(t, s.Bot.AwaitAnswer(r), "read {}")
	assert.Contains(t, s.Model.LastRequest().System, "notes_write")
	assert.Equal(t, "the dropped tools", s.Bot.Transcript(r).Turns[0].DroppedTools, []string{"notes_write"})
	assert.Equal(t, "the requests", len(s.Model.Requests()), 3)
}

func TestBudgetsAreCheckedBeforeEachRequest(t *testing.T) {
	t.Parallel()
	testkit.WithinOneDay(t)
	s := apptest.NewHostedScene(t, "none")
	s.PriceOutput()
	s.Model.Follow(func(apptest.ModelRequest) apptest.Turn {
		read := apptest.UseTools("notes_read", `{}`)
		read.OutputTokens = 300
		return read
	})
	other := s.Owner.PublishSpec(apptest.Merge(s.Model.Spec(apptest.Bind(s.Connection, "none")), object{"name": "Other"}))
	s.Owner.Put("/agents/"+s.Agent.ID+"/budget", object{"per_run": 0.5, "monthly": 0.9}).Want(200)
	s.Owner.Put("/budget", object{"monthly": 1}).Want(200)
	stops := func(a apptest.Agent, steps int, cost float64, why string) {
		t.Helper()
		r := s.Bot.AwaitRun(s.Bot.StartRun(a, "Go."), "budget_exceeded")
		assert.Contains(t, r.Error, why)
		assert.Equal(t, "the steps and the cost", []any{r.Steps, r.Cost}, []any{steps, cost})
	}
	stops(s.Agent, 2, 0.5, "agent's budget of $0.5 for one run")
	stops(s.Agent, 2, 0.4, "agent's budget of $0.9 for this month")
	stops(other, 1, 0.1, "organization's budget of $1")
	s.Bot.Post("/agents/"+other.ID+"/run", object{"prompt": "Go."}).Refused(402)
	assert.Equal(t, "the requests", len(s.Model.Requests()), 5)

	type sum struct{ Cost float64 }
	type report struct {
		Cost         float64
		Days, Agents []sum
	}
	spent := apptest.As[report](s.Owner.Get("/spend"), 200)
	assert.Equal(t, "the sums", []any{spent.Cost, spent.Days[time.Now().UTC().Day()-1].Cost, spent.Agents},
		[]any{1.0, 1.0, []sum{{0.9}, {0.1}}})
	assert.Equal(t, "one agent's", apptest.As[report](s.Owner.Get("/spend?agent_id="+other.ID), 200).Cost, 0.1)
	assert.Equal(t, "the days of another month", len(apptest.As[report](s.Owner.Get("/spend?month=2024-02"), 200).Days), 29)
	s.Owner.Get("/spend?month=May").Invalid("month")
	s.Owner.Put("/agents/"+other.ID+"/sharing", object{"everyone": false}).Want(200)
	assert.NotContains(t, s.Owner.NewMember("operator").Get("/spend").Want(200).Body, "Other")
}
