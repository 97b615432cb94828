package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/modelserver"
)

const modelKey = "marker-model-key-90b2"

var providers = []string{"openai", "anthropic"}

type (
	turn   = modelserver.Reply
	asked  = modelserver.Request
	script = func(asked) turn

	run struct {
		ID, Status, Output, Error string
		ConversationID            string `json:"conversation_id"`
		AgentVersion              int    `json:"agent_version"`
		Steps                     int
		InputTokens               int `json:"input_tokens"`
		Cost                      float64
		WaitingFor                []struct {
			CallID       string `json:"call_id"`
			Service, URL string
		} `json:"waiting_for"`
	}
	transcript struct {
		run
		Prompt, Partial, Mark string
		Turns                 []struct {
			Uses         []struct{ Tool, Status, Result string }
			DroppedTools []string `json:"dropped_tools"`
		}
	}
)

// using is a turn that asks for tools, given as a name and its arguments in turn.
func using(namesAndArguments ...string) (t turn) {
	for i := 0; i < len(namesAndArguments); i += 2 {
		t.Uses = append(t.Uses, modelserver.Use{Name: namesAndArguments[i], Arguments: namesAndArguments[i+1]})
	}
	return t
}

// playing takes the turns in order, and then answers with the results of the last.
func playing(turns ...turn) script {
	return func(r asked) (answer turn) {
		if r.Step < len(turns) {
			return turns[r.Step]
		}
		answer.Text = "Done."
		for _, result := range r.Results {
			answer.Text += " " + result.Text
		}
		return answer
	}
}

// brain is a scripted model of an organization's, at $2 and $10 for a million tokens: $0.0003 for a usual turn.
type brain struct {
	*modelserver.Server
	ID     string
	script atomic.Pointer[script]
}

func (c *client) brain(provider string, s script) *brain {
	c.t.Helper()
	b := &brain{}
	b.follow(s)
	b.Server = modelserver.New(c.t, modelKey, func(r asked) turn { return (*b.script.Load())(r) })
	b.ID = as[link](c.post("/models", object{
		"name": fmt.Sprint("Model at ", b.Port), "provider": provider, "model": "scripted", "base_url": b.URL, "api_key": modelKey, "input_price": 2, "output_price": 10,
	}), 201).ID
	return b
}

func (b *brain) follow(s script) { b.script.Store(&s) }

func (b *brain) last() asked { all := b.Requests(); return all[len(all)-1] }

// spec is that of an agent on this model.
func (b *brain) spec(bindings ...object) object {
	return merge(spec(bindings...), object{"model_id": b.ID})
}

// hosted is a scene whose agent has a model.
type hosted struct {
	*scene
	model *brain
}

func (c *client) hosted(provider, policy string, s script) *hosted {
	c.t.Helper()
	h := &hosted{c.scene(policy, mcpserver.Options{}), c.brain(provider, s)}
	h.agent = c.publishSpec(h.model.spec(bind(h.connection, policy)))
	return h
}

func newHosted(t *testing.T, policy string, turns ...turn) *hosted {
	t.Helper()
	return shared(t).organization(t).hosted("openai", policy, playing(turns...))
}

// ask starts a run.
func (c *client) ask(a agent, prompt string, more ...object) run {
	c.t.Helper()
	return as[run](c.post("/agents/"+a.ID+"/run", merge(object{"prompt": prompt}, more...)), 202)
}

func following(r run) object { return object{"conversation_id": r.ConversationID} }

// reaches waits until a run has the status, and fails if it ends with another. A run whose person has just acted may
// still show what it was waiting for.
func (c *client) reaches(r run, status string) run {
	c.t.Helper()
	testkit.Eventually(c.t, "the run to be "+status, func() bool {
		r = as[run](c.get("/runs/"+r.ID+"?wait=30s"), 200)
		isOpen := r.Status == "running" || strings.HasPrefix(r.Status, "awaiting_")
		return r.Status == status || !isOpen
	})
	if r.Status != status {
		c.t.Fatalf("the run is %s, want %s: %s %s", r.Status, status, r.Error, r.Output)
	}
	return r
}

// answer is the output of a run that must complete.
func (c *client) answer(r run) string { c.t.Helper(); return c.reaches(r, "completed").Output }

// holds is the first call that a run must come to wait on.
func (c *client) holds(r run) call {
	c.t.Helper()
	return call{ID: c.reaches(r, "awaiting_approval").WaitingFor[0].CallID}
}

func (c *client) transcript(r run) transcript {
	c.t.Helper()
	return as[transcript](c.get("/runs/"+r.ID+"/transcript"), 200)
}
