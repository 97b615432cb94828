package mcp

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/api/wire"
	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

const aboutPlatform = "These tools operate Sluice, an MCP gateway, for the person who connected you and within their permissions. " +
	"They draft and publish agents, write their skills and context files, fill and search knowledge bases, " +
	"look up servers, connections and members, and read calls, approvals and health. " +
	`A refusal is a result of the form {"error": {"status", "code", "message", "fields"}}, and has changed nothing. ` +
	"Credentials and approvals are for people, in the console."

// anyMember is what a request to /mcp is admitted as until it names a tool, whose operation then decides.
var anyMember = op.Spec(identity.GetMe)

// ServePlatform answers a request to /mcp.
func (g *Gateway) ServePlatform(c echo.Context) error {
	v, err := g.arrive(c.Request(), anyMember, func(actor op.Actor) bool { return actor.Kind != "" })
	if err != nil {
		return err
	}
	if read, err := g.read(c, v, anyMember, wire.MaxToolCall); !read {
		return err
	}
	return v.handOver(c, g.platformProtocol)
}

func (g *Gateway) answerForPlatform(ctx context.Context, v *visit, request mcp.Request) (*result, error) {
	if r, is := request.(*mcp.CallToolRequest); is && g.Platform.Has(r.Params.Name) {
		return toolResult(g.Platform.Call(ctx, v.actor, r.Params.Name, r.Params.Arguments).Raw, v.version)
	}
	if err := g.Pipeline.Admit(ctx, anyMember, v.actor); err != nil {
		return nil, err
	}
	switch r := request.(type) {
	case *mcp.CallToolRequest:
		return nil, invalidParams(fmt.Sprintf("Sluice has no tool named %+.100q.", r.Params.Name))
	case *mcp.ListToolsRequest:
		list, err := resultOf(v.version, map[string]any{"tools": op.Map(g.Platform.Tools, func(t mcpclient.Tool) json.RawMessage { return t.Definition })})
		return list.uncached(v.version), err
	}
	return nil, nil
}
