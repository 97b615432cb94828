// Package platform offers some of Sluice's own operations as MCP tools, for /mcp and for the agents that bind them.
package platform

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

// Service runs the tools.
type Service struct {
	// Tools are their definitions.
	Tools []mcp.Tool

	pipeline *op.Pipeline
	agents   *agent.Service
	byName   map[string]served
}

type served struct {
	tool
	endpoint *op.Endpoint
}

// New derives the tools from a pipeline that has all of its operations.
func New(pipeline *op.Pipeline, agents *agent.Service) (*Service, error) {
	s := &Service{pipeline: pipeline, agents: agents, byName: map[string]served{}}
	for _, t := range slices.Concat(tools, knowledgeTools) {
		endpoint := pipeline.Endpoints[slices.IndexFunc(pipeline.Endpoints, func(e *op.Endpoint) bool { return e.Name == t.operation.Name })]
		defined, err := t.define(endpoint, pipeline.Schemas)
		if err != nil {
			return nil, fmt.Errorf("define the tool %s: %w", t.name, err)
		}
		s.Tools, s.byName[t.name] = append(s.Tools, defined), served{t, endpoint}
	}
	return s, nil
}

// Has reports whether there is a tool of this name.
func (s *Service) Has(name string) bool { return s.byName[name].endpoint != nil }

// Call takes a tool's operation through the pipeline, as REST would. A refusal is a result, which reaches the model.
func (s *Service) Call(ctx context.Context, actor op.Actor, name string, arguments json.RawMessage) mcp.Result {
	t := s.byName[name]
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = json.RawMessage("{}")
	}
	out, err := s.pipeline.Run(ctx, t.endpoint, actor, func() ([]byte, error) {
		// A file is bounded by the limit on any tool call.
		if len(arguments) > maxArguments && !t.endpoint.Upload {
			return nil, fault.New(fault.TooLarge, "The arguments are larger than the limit of 1 MiB.")
		}
		return arguments, nil
	})
	var content json.RawMessage
	if err == nil {
		content, err = rawjson.Marshal(out)
	}
	if err != nil {
		content = envelope(s.pipeline.Explain(ctx, t.endpoint.Name, err))
	} else if t.trim != nil {
		content = t.trim(content)
	}
	text, _ := rawjson.Marshal(string(content)) // Any string can be encoded.
	return mcp.Result{
		Raw: fmt.Appendf(nil, `{"content":[{"type":"text","text":%s}],"structuredContent":%s,"isError":%t}`, text, content, err != nil), IsError: err != nil,
	}
}

const maxArguments = 1 << 20

// envelope is REST's error, with the status that it would have come with.
func envelope(refusal *fault.Error) json.RawMessage {
	content, _ := rawjson.Marshal(map[string]any{"error": struct { // A refusal can always be encoded.
		*fault.Error
		Status     int     `json:"status"`
		RetryAfter float64 `json:"retry_after_seconds,omitzero"`
	}{refusal, refusal.Code.Status(), refusal.RetryAfter.Seconds()}})
	return content
}

// Pin ties the arguments of a call that will be held to the draft as it is now, and says what they are about. For
// arguments that are pinned already, it refuses with fault.Conflict if the draft has changed. It also refuses a call that
// the actor has no permission for, so that nobody is asked to approve it.
func (s *Service) Pin(ctx context.Context, q *db.Queries, actor op.Actor, name string, arguments json.RawMessage) (pinned json.RawMessage, about string, _ error) {
	var fields map[string]json.RawMessage
	var in struct {
		ID       uuid.UUID `json:"id"`
		Revision int32     `json:"revision"`
	}
	t := s.byName[name]
	if needs := t.endpoint.Needs; len(needs) > 0 && !slices.ContainsFunc(needs, actor.Can) {
		return nil, "", op.Lacks(needs...)
	}
	if !t.onDraft {
		return arguments, "", nil
	}
	if rawjson.Unmarshal(arguments, &in) != nil || rawjson.Unmarshal(arguments, &fields) != nil {
		return nil, "", fault.New(fault.InvalidInput, "Give the agent's id, and perhaps its draft_revision as revision.")
	}
	a, err := s.agents.Find(ctx, q, actor, in.ID)
	if err == nil {
		err = a.AtRevision(in.Revision)
	}
	if err != nil {
		return nil, "", err
	}
	fields["revision"] = fmt.Append(nil, a.DraftRevision)
	pinned, err = rawjson.Marshal(fields)
	return pinned, fmt.Sprintf("It is about revision %d of the draft of %q.", a.DraftRevision, a.Name), err
}
