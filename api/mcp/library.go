package mcp

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

// codeNoResource is the old era's, which the new one replaced by "invalid params".
const codeNoResource = -32002

// sources admits a request about resources or prompts as it would a call. To an agent that passes on none of the kind,
// the method is unknown.
func (g *Gateway) sources(ctx context.Context, v *visit, offered func(agent.Sources) agent.Sources) (agent.Sources, error) {
	if err := g.Pipeline.Admit(ctx, op.Spec(call.Submit), v.actor); err != nil {
		return nil, err
	}
	all, err := g.Agents.Sources(ctx, v.actor, v.agentID)
	if err == nil && len(offered(all)) == 0 {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "None of this agent's bindings passes that on."}
	}
	return all, err
}

func (g *Gateway) browse(ctx context.Context, v *visit, shelf agent.Shelf, cursor string) (*result, error) {
	offered := agent.Sources.WithResources
	if shelf == agent.Prompts {
		offered = agent.Sources.WithPrompts
	}
	all, err := g.sources(ctx, v, offered)
	if err != nil {
		return nil, err
	}
	var from agent.Cursors
	if text, err := base64.RawURLEncoding.DecodeString(cursor); cursor != "" && (err != nil || rawjson.Unmarshal(text, &from) != nil) {
		return nil, invalidParams("This cursor did not come from this endpoint.")
	}
	items, next := g.Agents.Browse(ctx, all, shelf, from)
	members := map[string]any{shelf.Member: items}
	if len(next) > 0 {
		text, _ := rawjson.Marshal(next) // Any strings can be encoded.
		members["nextCursor"] = base64.RawURLEncoding.EncodeToString(text)
	}
	r, err := resultOf(v.version, members)
	return r.uncached(v.version), err
}

func (g *Gateway) readResource(ctx context.Context, v *visit, uri string) (*result, error) {
	all, err := g.sources(ctx, v, agent.Sources.WithResources)
	if err != nil {
		return nil, err
	}
	var r *result
	if source, own := all.Resource(uri); source == nil {
		err = invalidParams("This agent has no such resource.")
	} else if r, err = g.fetch(ctx, v, source, mcpclient.Query{Method: "resources/read", Name: own, Params: map[string]any{"uri": own}}); err == nil {
		return r.uncached(v.version), nil
	}
	if missing, ok := errors.AsType[*jsonrpc.Error](err); ok && (missing.Code == codeNoResource || missing.Code == jsonrpc.CodeInvalidParams) {
		if missing.Code = codeNoResource; v.version >= newEra {
			missing.Code = jsonrpc.CodeInvalidParams
		}
		missing.Data, _ = rawjson.Marshal(map[string]string{"uri": uri}) // Any string can be encoded.
	}
	return nil, err
}

func (g *Gateway) getPrompt(ctx context.Context, v *visit, params *mcp.GetPromptParams) (*result, error) {
	all, err := g.sources(ctx, v, agent.Sources.WithPrompts)
	if err != nil {
		return nil, err
	}
	source, own := all.Prompt(params.Name)
	if source == nil {
		return nil, invalidParams("This agent has no such prompt.")
	}
	return g.fetch(ctx, v, source, mcpclient.Query{Method: "prompts/get", Name: own, Params: map[string]any{"name": own, "arguments": params.Arguments}})
}

// fetch changes nothing, so what a server asks for goes to the client and back without being stored.
func (g *Gateway) fetch(ctx context.Context, v *visit, source *agent.Source, q mcpclient.Query) (*result, error) {
	q.Input = mcpclient.Input{Capabilities: v.message.capabilities(), Responses: v.message.Params.InputResponses}
	if v.message.Params.RequestState != "" {
		state, err := g.state(v)
		if err != nil {
			return nil, err
		}
		q.Input.State = state.Server
	}
	switch answer, err := g.Calls.Fetch(ctx, v.actor, source, q); {
	case err != nil:
		return nil, serverError(source, err)
	case answer.Questions == nil && answer.Task == nil:
		return passOn(answer.Raw, v.version)
	case answer.Questions != nil && v.message.isNewEra() && v.canAnswer(call.Call{Questions: &call.Questions{Requests: answer.Questions.Requests}}):
		return g.askForInput(v, answer.Questions.Requests, call.State{Server: answer.Questions.State})
	}
	return nil, &jsonrpc.Error{Code: codeRefused, Message: mcpclient.CannotAnswer}
}

func (g *Gateway) complete(ctx context.Context, v *visit, params *mcp.CompleteParams) (*result, error) {
	all, err := g.sources(ctx, v, func(all agent.Sources) agent.Sources { return append(all.WithPrompts(), all.WithResources()...) })
	if err != nil {
		return nil, err
	}
	var source *agent.Source
	ref := map[string]string{}
	if params.Ref != nil && params.Ref.Type == "ref/prompt" {
		source, ref["name"] = all.Prompt(params.Ref.Name)
	} else if params.Ref != nil {
		source, ref["uri"] = all.Resource(params.Ref.URI)
	}
	if source == nil {
		return nil, invalidParams("This agent has no such prompt or resource.")
	}
	ref["type"] = params.Ref.Type
	passed := map[string]any{"ref": ref, "argument": params.Argument}
	if params.Context != nil {
		passed["context"] = params.Context
	}
	answer, err := g.Agents.Complete(ctx, source, passed)
	// The agent declares completions for all of its servers.
	if failure, _ := errors.AsType[*mcpclient.Error](err); failure != nil && failure.RPC != nil && failure.RPC.Code == jsonrpc.CodeMethodNotFound {
		answer.Raw, err = json.RawMessage(`{"completion":{"values":[]}}`), nil
	}
	if err != nil {
		return nil, serverError(source, err)
	}
	return passOn(answer.Raw, v.version)
}

// serverError passes on what a server said about the request. Codes about the transport would be taken for Sluice's own.
func serverError(source *agent.Source, err error) error {
	if failure, _ := errors.AsType[*mcpclient.Error](err); failure != nil && failure.RPC != nil {
		switch said := failure.RPC; said.Code {
		case codeNoResource, jsonrpc.CodeInvalidParams, jsonrpc.CodeInternalError, mcpclient.CodeMissingCapability:
			return &jsonrpc.Error{Code: said.Code, Message: fmt.Sprintf("%.4000s", said.Message), Data: said.Data}
		}
	}
	return &jsonrpc.Error{Code: codeRefused, Message: source.Name + ": " + err.Error()}
}
