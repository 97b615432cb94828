// Package builtin holds the table of the tools that Sluice itself gives a model, beside those of an agent's servers. An
// agent's MCP endpoint and hosted runs both list and call them through the one [Table].
//
// A feature adds tools with a [Provider] in its own package. A built-in tool passes no rule and no approval, and is not in
// the log of calls, so it must not have an effect outside Sluice other than by starting a call.
package builtin

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

// Provider is one feature's tools.
type Provider struct {
	// Tools are all that it may offer. Their names start with [agent.ReservedPrefix].
	Tools []*Tool
	// Offer adds the tools that are of use in a scope, and what the model should be told.
	Offer func(ctx context.Context, scope *Scope, offer *Offer) error
}

// Tool is a built-in tool.
type Tool struct {
	Name        string
	Description string
	// InputSchema is a JSON Schema.
	InputSchema string
	ReadOnly    bool
	// OpenWorld marks a tool that reaches servers.
	OpenWorld bool
	// Call answers a model. A model can name a tool that it was not offered, so Call must check the scope for itself. The
	// message of a *fault.Error reaches the model.
	Call func(ctx context.Context, scope *Scope, arguments json.RawMessage) (Result, error)
}

// Scope says for whom tools are offered or called.
type Scope struct {
	Actor   op.Actor
	AgentID uuid.UUID
	// Run is nil at an agent's MCP endpoint.
	Run *Run
	// RequestedProject is the project that a client of the endpoint has named. It has not been checked.
	RequestedProject string
	// ToolsOnly says that nobody will read the instructions of the offer, so a provider may spare the work.
	ToolsOnly bool
}

// Run is what tools know of a hosted run.
type Run struct {
	// Spec is the version of the agent that the run keeps to.
	Spec      *agent.Spec
	ProjectID *uuid.UUID
	// CanAskPerson is set if the run has a person who could connect an account.
	CanAskPerson bool
	// DeclinedServices are those on which that person chose not to connect one.
	DeclinedServices []string
	// RestrictTo closes the conversation to anyone who may not see all of these materials. A tool calls it before the model
	// hears of them.
	RestrictTo func(ctx context.Context, materials []uuid.UUID) error
}

// Offer is what a model is given.
type Offer struct {
	Tools []*Tool
	// Instructions are paragraphs that follow the agent's own.
	Instructions []string
}

// Tell adds a paragraph to the instructions, unless it is blank.
func (o *Offer) Tell(format string, args ...any) {
	if paragraph := strings.TrimSpace(fmt.Sprintf(format, args...)); paragraph != "" {
		o.Instructions = append(o.Instructions, paragraph)
	}
}

// Result is a tool's answer. Most tools set only Text.
type Result struct {
	Text    string
	IsError bool

	// Structured is the structured content for a client of the endpoint. A run's model gets only the text.
	Structured any
	// About is the call that the answer is about, at the endpoint.
	About call.Call
	// AwaitCall has the endpoint wait for that call, and answer with its result in place of the text.
	AwaitCall bool

	// AwaitAccount, if it names a service, has a run wait until its person has connected that account, or declined.
	AwaitAccount agent.MissingAccount
	// Declined has a run record the tool as skipped.
	Declined bool
}
