package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/agent"
	"sluice/internal/op"
	"sluice/internal/rawjson"
)

const (
	// newEra is the first revision without initialize. Revisions are dates, and sort as text.
	newEra = "2026-07-28"
	// codeRefused is in the range that JSON-RPC leaves to servers.
	codeRefused = -32000
)

const aboutHeldCalls = "Some tools here wait for a person's approval. When a call says that it is waiting, give the user its " +
	"approval link, then call sluice_wait with its call_id. Do not send the call again."

// intercept answers the methods whose replies depend on the agent, and leaves the rest to the SDK.
func (g *Gateway) intercept(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
		// The SDK runs this on a goroutine of its own, where a panic would end the process.
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, g.protocolError(ctx, method, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		v, _ := ctx.Value(visitKey{}).(*visit)
		switch request := request.(type) {
		case *mcp.CallToolRequest:
			result, err = g.callTool(ctx, v, request)
		case *mcp.ListToolsRequest:
			result, err = g.listTools(ctx, v, request.ProtocolVersion())
		default:
			if result, err = next(ctx, method, request); err != nil {
				return nil, err
			}
			err = g.introduce(ctx, v, result)
		}
		if err != nil {
			return nil, g.protocolError(ctx, method, err)
		}
		return result, nil
	}
}

func (g *Gateway) protocolError(ctx context.Context, method string, err error) error {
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

// introduce puts the agent's instructions into the result that opens either era. Any other answer only spends its allowance.
func (g *Gateway) introduce(ctx context.Context, v *visit, result mcp.Result) error {
	var instructions *string
	switch result := result.(type) {
	case *mcp.InitializeResult:
		instructions = &result.Instructions
	case *mcp.DiscoverResult:
		instructions, result.CacheScope = &result.Instructions, "private"
	case nil:
		return nil
	default:
		return g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), v.actor)
	}
	listing, err := g.listing(ctx, v)
	if err != nil {
		return err
	}
	*instructions = listing.Instructions
	if slices.ContainsFunc(listing.Routes, func(route *agent.Route) bool { return route.Hold() != "" }) {
		*instructions = strings.TrimSpace(*instructions + "\n\n" + aboutHeldCalls)
	}
	return nil
}

func (g *Gateway) listTools(ctx context.Context, v *visit, version string) (mcp.Result, error) {
	listing, err := g.listing(ctx, v)
	if err != nil {
		return nil, err
	}
	tools := make([]any, 0, len(listing.Routes)+len(ownTools))
	for _, route := range listing.Routes {
		definition, err := route.Definition()
		if err != nil {
			return nil, err
		}
		tools = append(tools, definition)
	}
	for _, own := range ownTools {
		if own.name != connectAccount || len(listing.Missing) > 0 {
			tools = append(tools, own.definition())
		}
	}
	result := newResult(version)
	if version >= newEra {
		result.members["ttlMs"], result.members["cacheScope"] = json.RawMessage(`0`), json.RawMessage(`"private"`)
	}
	result.members["tools"], err = rawjson.Marshal(tools)
	return result, err
}
