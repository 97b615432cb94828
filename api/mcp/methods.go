package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/api/wire"
	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
)

// Serve answers a request to /mcp/agents/:slug.
func (g *Gateway) Serve(c echo.Context) error {
	r := c.Request()
	operation := op.Spec(agent.ListTools)
	v, err := g.arrive(r, operation, mayList)
	if err != nil {
		return err
	}
	v.agentID, err = g.Agents.Serving(v.connected, v.actor, c.Param("slug"))
	if err != nil {
		return g.Pipeline.Turnaway(v.connected, operation, v.actor, err)
	}
	v.project = c.QueryParam("project")
	v.session = r.Header.Get(headerSession)
	if ok, err := g.read(c, v, operation, wire.MaxToolCall); !ok {
		return err
	}
	if header := g.mismatch(v, r.Header); header != "" {
		if limited := g.Pipeline.Turnaway(v.connected, operation, v.actor, nil); limited != nil {
			return limited
		}
		return badRequest(c.Response(), v.message.ID, mcp.CodeHeaderMismatch, "The header "+header+" does not say what the body does.")
	}
	if v.message.opensSubscription(r.Header) {
		return g.listen(c.Response(), r, v)
	}
	if isOrdinaryCall(r, v) {
		g.serveCall(c.Response(), v)
		return nil
	}
	if err := g.cancelRequests(v); err != nil {
		return err
	}
	nameSession(c.Response(), v)
	return v.handOver(c, g.agentProtocol)
}

func mayList(actor op.Actor) bool { return actor.Can(op.AgentsView) || actor.Can(op.AgentsRun) }

// answer is the [answerFunc] of an agent's endpoint.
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

func (g *Gateway) listing(ctx context.Context, v *visit) (*agent.Listing, error) {
	if err := g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), v.actor); err != nil {
		return nil, err
	}
	return g.Agents.Listing(ctx, v.actor, v.agentID)
}

// introduce puts the agent's instructions and capabilities into the result of initialize or server/discover. For any
// other result of the SDK's, it only spends the rate limit.
func (g *Gateway) introduce(ctx context.Context, v *visit, result mcp.Result) error {
	var instructions *string
	offered := &mcp.ServerCapabilities{}
	switch result := result.(type) {
	case *mcp.InitializeResult:
		instructions = &result.Instructions
		result.Capabilities = offered
	case *mcp.DiscoverResult:
		instructions = &result.Instructions
		result.Capabilities = offered
		result.CacheScope = "private"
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
		offered.Prompts = &mcp.PromptCapabilities{ListChanged: announces}
		offered.Completions = &mcp.CompletionCapabilities{}
	}
	if len(listing.Sources.WithResources()) > 0 {
		offered.Resources = &mcp.ResourceCapabilities{ListChanged: announces}
		offered.Completions = &mcp.CompletionCapabilities{}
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

// takeRoomToList waits until the memory budget has room for this request's copy of the tools' definitions.
func (g *Gateway) takeRoomToList(v *visit, routes []*agent.Route) error {
	size := 0
	for _, route := range routes {
		size += len(route.Tool.Definition)
	}
	account := g.Replies.Join(v.connected)
	defer account.Close()
	return account.Take(v.connected, int64(size))
}
