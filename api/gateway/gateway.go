// Package gateway serves each published agent as an MCP endpoint, to clients of both protocol eras. It keeps no
// session, so any replica serves any request.
package gateway

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/api/authn"
	"sluice/api/wire"
	"sluice/internal/agent"
	"sluice/internal/call"
	"sluice/internal/op"
)

// Config holds what the endpoints stand on.
type Config struct {
	Pipeline  *op.Pipeline
	Auth      *authn.Authenticator
	Agents    *agent.Service
	Calls     *call.Service
	PublicURL *url.URL
	// ApprovalWait is how long one request waits for a durable call to end.
	ApprovalWait time.Duration
	Version      string
}

// Gateway is every agent's endpoint.
type Gateway struct {
	Config
	protocol http.Handler
	streams  streams
}

// New returns the gateway.
func New(cfg Config) *Gateway {
	g := &Gateway{Config: cfg, streams: streams{byCaller: map[uuid.UUID]int{}}}
	server := mcp.NewServer(&mcp.Implementation{Name: "sluice", Version: cfg.Version}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	declareTasks(server)
	server.AddReceivingMiddleware(g.intercept)
	g.protocol = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		PropagateRequestCancellation: true,
		MaxRequestBodyBytes:          wire.MaxToolCall,
		// That guard would refuse a reverse proxy on the same machine. See checkOrigin.
		DisableLocalhostProtection: true,
	})
	return g
}

// visit is one authenticated request to an agent's endpoint.
type visit struct {
	actor   op.Actor
	agentID uuid.UUID
	// connected ends when the client goes away, which in the old era cancels nothing by itself.
	connected context.Context
	arrived   time.Time
	// version is the revision that the client speaks.
	version string
	message message
}

type visitKey struct{}

// Serve answers a request to /mcp/agents/:slug.
func (g *Gateway) Serve(c echo.Context) error {
	r := c.Request()
	ctx := r.Context()
	if err := checkOrigin(r, g.PublicURL); err != nil {
		return err
	}
	actor, err := g.Auth.Bearer(r)
	turnAway := func(cause error) error { return g.Pipeline.Turnaway(ctx, op.Spec(agent.ListTools), actor, cause) }
	if err != nil {
		return turnAway(err)
	}
	// Each message spends its own allowance. Only a refusal is due here, where clients expect it as an HTTP status.
	if !mayList(actor) {
		return g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), actor)
	}
	agentID, err := g.Agents.Serving(ctx, actor, c.Param("slug"))
	if err != nil {
		return turnAway(err)
	}
	v := &visit{actor: actor, agentID: agentID, connected: ctx, arrived: time.Now(), version: r.Header.Get(headerVersion)}
	if r.Method == http.MethodPost {
		body, refusal := wire.Body(r, wire.MaxToolCall)
		if refusal != nil {
			return turnAway(refusal)
		}
		// A repeated key could show the approver one value and the server another.
		if err := checkMessages(body); err != nil {
			if limited := turnAway(nil); limited != nil {
				return limited
			}
			return unreadable(c.Response(), body, err)
		}
		r.Body, v.message = io.NopCloser(bytes.NewReader(body)), readMessage(r.Header, body)
	}
	if header := g.mismatch(v, r.Header); header != "" {
		if limited := turnAway(nil); limited != nil {
			return limited
		}
		return badRequest(c.Response(), v.message.ID, mcp.CodeHeaderMismatch, "The header "+header+" does not say what the body does.")
	}
	if m := &v.message; m.Method == "subscriptions/listen" && r.Header.Get(headerMethod) == m.Method && m.ID != nil && m.Params.Notifications != nil {
		return g.listen(c.Response(), r, v)
	}
	g.protocol.ServeHTTP(c.Response(), r.WithContext(context.WithValue(ctx, visitKey{}, v)))
	return nil
}

func mayList(actor op.Actor) bool { return actor.Can(op.AgentsView) || actor.Can(op.AgentsRun) }
