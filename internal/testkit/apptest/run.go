package apptest

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// Run is a run of an agent.
type Run struct {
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

// Transcript is a run with its turns.
type Transcript struct {
	Run
	Prompt, Partial, Mark string
	Turns                 []struct {
		Uses         []struct{ Tool, Status, Result string }
		DroppedTools []string `json:"dropped_tools"`
	}
}

// HostedScene is a scene whose agent has a model.
type HostedScene struct {
	*Scene
	Model *Model
}

// NewHostedScene sets up a HostedScene in this person's organization.
func (c *Client) NewHostedScene(provider, policy string, s Script) *HostedScene {
	c.T.Helper()
	h := &HostedScene{c.NewScene(policy, mcpserver.Options{}), c.NewModel(provider, s)}
	h.Agent = c.PublishSpec(h.Model.Spec(Bind(h.Connection, policy)))
	return h
}

// NewHostedScene sets up a HostedScene, whose model plays the turns, in a new organization on Shared.
func NewHostedScene(t *testing.T, policy string, turns ...Turn) *HostedScene {
	t.Helper()
	return Shared(t).NewOrganization(t).NewHostedScene("openai", policy, Play(turns...))
}

// PriceOutput makes a token of output cost a tenth of a cent. Input is free, so that a cost does not depend on the
// wording of the instructions.
func (h *HostedScene) PriceOutput(more ...Object) {
	h.Owner.T.Helper()
	h.Owner.Patch("/models/"+h.Model.ID, Merge(Object{"input_price": 0, "output_price": 1000}, more...)).Want(200)
}

// StartRun starts a run.
func (c *Client) StartRun(a Agent, prompt string, more ...Object) Run {
	c.T.Helper()
	return As[Run](c.Post("/agents/"+a.ID+"/run", Merge(Object{"prompt": prompt}, more...)), 202)
}

// Following is the field that makes a run continue the conversation of another.
func Following(r Run) Object { return Object{"conversation_id": r.ConversationID} }

// AwaitRun waits until a run has the status, and fails if it ends with another. A run whose person has just acted may
// still show what it was waiting for.
func (c *Client) AwaitRun(r Run, status string) Run {
	c.T.Helper()
	testkit.Eventually(c.T, "the run to be "+status, func() bool {
		r = As[Run](c.Get("/runs/"+r.ID+"?wait=30s"), 200)
		isOpen := r.Status == "running" || strings.HasPrefix(r.Status, "awaiting_")
		return r.Status == status || !isOpen
	})
	if r.Status != status {
		c.T.Fatalf("the run is %s, want %s: %s %s", r.Status, status, r.Error, r.Output)
	}
	return r
}

// AwaitAnswer waits for a run to complete, and returns its output.
func (c *Client) AwaitAnswer(r Run) string { c.T.Helper(); return c.AwaitRun(r, "completed").Output }

// AwaitHeldCall waits until a run waits for approval, and returns the first call that it waits for.
func (c *Client) AwaitHeldCall(r Run) Call {
	c.T.Helper()
	return Call{ID: c.AwaitRun(r, "awaiting_approval").WaitingFor[0].CallID}
}

// Transcript reads a run's transcript.
func (c *Client) Transcript(r Run) Transcript {
	c.T.Helper()
	return As[Transcript](c.Get("/runs/"+r.ID+"/transcript"), 200)
}

// WaitsForBudget reports whether a run is in line for a budget.
func (c *Client) WaitsForBudget(r Run) bool {
	c.T.Helper()
	return strings.Contains(As[Run](c.Get("/runs/"+r.ID), 200).Error, "have reserved the rest of the budget")
}
