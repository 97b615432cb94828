package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
)

const (
	// newEra is the first revision without initialize. Revisions are dates, and sort as text.
	newEra = "2026-07-28"
	// codeRefused is in the range that JSON-RPC leaves to servers.
	codeRefused = -32000
)

// intercept leaves to the SDK the requests for which answer has no result, and lets amend see what it made of them.
func (g *Gateway) intercept(
	answer func(context.Context, *visit, mcp.Request) (*result, error), amend func(context.Context, *visit, mcp.Result) error,
) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
			// The SDK runs this on a goroutine of its own, where a panic would end the process.
			defer func() {
				if cause := recover(); cause != nil {
					result, err = nil, g.protocolError(ctx, method, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
				}
			}()
			v, _ := ctx.Value(visitKey{}).(*visit)
			ctx, v, answered := v.beginMessage(ctx)
			defer answered()
			own, err := answer(ctx, v, request)
			if result = own; own == nil && err == nil {
				if result, err = next(ctx, method, request); err != nil {
					return nil, err
				}
				err = amend(ctx, v, result)
			}
			if err != nil {
				return nil, g.protocolError(ctx, method, err)
			}
			return result, nil
		}
	}
}

// answer is nil for a request that is the SDK's.
func (g *Gateway) answer(ctx context.Context, v *visit, request mcp.Request) (*result, error) {
	switch r := request.(type) {
	case *mcp.CallToolRequest:
		return g.callTool(ctx, v.forCall(r.Params), toolCallOf(ctx, r))
	case *mcp.ListToolsRequest:
		return g.listTools(ctx, v)
	case *mcp.ListPromptsRequest:
		return g.browse(ctx, v, agent.Prompts, cmp.Or(r.Params, &mcp.ListPromptsParams{}).Cursor)
	case *mcp.ListResourcesRequest:
		return g.browse(ctx, v, agent.Resources, cmp.Or(r.Params, &mcp.ListResourcesParams{}).Cursor)
	case *mcp.ListResourceTemplatesRequest:
		return g.browse(ctx, v, agent.Templates, cmp.Or(r.Params, &mcp.ListResourceTemplatesParams{}).Cursor)
	case *mcp.GetPromptRequest:
		return g.getPrompt(ctx, v, r.Params)
	case *mcp.ReadResourceRequest:
		return g.readResource(ctx, v, r.Params.URI)
	case *mcp.CompleteRequest:
		return g.complete(ctx, v, r.Params)
	}
	if taskMethods[v.message.Method] != nil && v.message.takesTasks() {
		return g.aboutTask(ctx, v)
	}
	return nil, nil
}

func (g *Gateway) protocolError(ctx context.Context, method string, err error) *jsonrpc.Error {
	if own, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return own
	}
	return &jsonrpc.Error{Code: codeRefused, Message: g.Pipeline.Explain(ctx, method, err).Message}
}

func (g *Gateway) listing(ctx context.Context, v *visit) (*agent.Listing, error) {
	if err := g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), v.actor); err != nil {
		return nil, err
	}
	return g.Agents.Listing(ctx, v.actor, v.agentID)
}

// introduce puts the agent's instructions and capabilities into the result that opens either era. Any other answer only
// spends its allowance.
func (g *Gateway) introduce(ctx context.Context, v *visit, result mcp.Result) error {
	var instructions *string
	offered := &mcp.ServerCapabilities{}
	switch result := result.(type) {
	case *mcp.InitializeResult:
		instructions, result.Capabilities = &result.Instructions, offered
	case *mcp.DiscoverResult:
		instructions, result.Capabilities, result.CacheScope = &result.Instructions, offered, "private"
		offered.AddExtension(mcpclient.TasksExtension, nil)
	case nil:
		return nil
	default:
		return g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), v.actor)
	}
	listing, err := g.listing(ctx, v)
	if err != nil {
		return err
	}
	scope := &builtin.Scope{Actor: v.actor, AgentID: v.agentID, RequestedProject: v.project}
	builtins, err := g.offerBuiltins(ctx, scope, listing)
	if err != nil {
		return err
	}
	paragraphs := append([]string{listing.Instructions}, builtins.Instructions...)
	*instructions = strings.TrimSpace(strings.Join(paragraphs, "\n\n"))

	// Only the new era has a stream that any replica can serve.
	announces := v.message.isNewEra()
	offered.Tools = &mcp.ToolCapabilities{ListChanged: announces}
	if len(listing.Sources.WithPrompts()) > 0 {
		offered.Prompts, offered.Completions = &mcp.PromptCapabilities{ListChanged: announces}, &mcp.CompletionCapabilities{}
	}
	if len(listing.Sources.WithResources()) > 0 {
		offered.Resources, offered.Completions = &mcp.ResourceCapabilities{ListChanged: announces}, &mcp.CompletionCapabilities{}
	}
	return nil
}

func (g *Gateway) listTools(ctx context.Context, v *visit) (*result, error) {
	listing, err := g.listing(ctx, v)
	if err != nil {
		return nil, err
	}
	listed := slices.DeleteFunc(slices.Clone(listing.Routes), func(route *agent.Route) bool { return route.Deferred })
	if err := g.takeRoomToList(v, listed); err != nil {
		return nil, err
	}
	definitions, err := agent.Define(listed)
	if err != nil {
		return nil, err
	}
	tools := op.Map(definitions, func(definition map[string]json.RawMessage) any { return definition })
	builtins, err := g.offerBuiltins(ctx, &builtin.Scope{Actor: v.actor, AgentID: v.agentID, ToolsOnly: true}, listing)
	if err != nil {
		return nil, err
	}
	for _, tool := range builtins.Tools {
		tools = append(tools, builtinDefinition(tool))
	}
	r, err := resultOf(v.version, map[string]any{"tools": tools})
	return r.uncached(v.version), err
}

// takeRoomToList waits for room for this request's copy of the tools' definitions.
func (g *Gateway) takeRoomToList(v *visit, routes []*agent.Route) error {
	size := 0
	for _, route := range routes {
		size += len(route.Tool.Definition)
	}
	account := g.Replies.Join(v.connected)
	defer account.Close()
	return account.Take(v.connected, int64(size))
}
