// Package mcp serves the MCP endpoints, each published agent's, the platform's and that of research, to clients of
// both protocol eras. It keeps no session, so any replica serves any request.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/api/authn"
	"sluice/api/wire"
	"sluice/internal/core/inflight"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
	"sluice/internal/gateway/call"
	"sluice/internal/gateway/optool"
)

// Config holds what the endpoints stand on.
type Config struct {
	Pipeline  *op.Pipeline
	Auth      *authn.Authenticator
	Agents    *agent.Service
	Calls     *call.Service
	Builtins  *builtin.Table
	Platform  *optool.Set
	Research  *optool.Set
	PublicURL *url.URL
	// Replies bounds the bytes of the answers that are on their way to clients.
	Replies *inflight.Budget
	// ApprovalWait is how long one request waits for a durable call to end.
	ApprovalWait time.Duration
	Version      string
}

// Gateway is every endpoint.
type Gateway struct {
	Config
	agentProtocol, platformProtocol http.Handler
	researchProtocol                http.Handler
	streams                         streams
	serverInfo                      json.RawMessage
}

// New returns the gateway.
func New(cfg Config) *Gateway {
	g := &Gateway{Config: cfg, streams: streams{byCaller: map[uuid.UUID]int{}}}
	g.serverInfo, _ = json.Marshal(g.implementation()) // It holds two strings.
	forAgents := g.newServer("")
	declareTasks(forAgents)
	forAgents.AddReceivingMiddleware(g.intercept(g.answer, g.introduce))
	g.agentProtocol = overHTTP(forAgents, false)
	g.platformProtocol = overHTTP(g.newOperationServer(cfg.Platform), false)
	g.researchProtocol = overHTTP(g.newOperationServer(cfg.Research), true)
	return g
}

func (g *Gateway) implementation() *mcp.Implementation {
	return &mcp.Implementation{Name: "sluice", Version: g.Version}
}

func (g *Gateway) newServer(instructions string) *mcp.Server {
	return mcp.NewServer(g.implementation(), &mcp.ServerOptions{
		Instructions: instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
}

func overHTTP(server *mcp.Server, plainJSON bool) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		JSONResponse:                 plainJSON,
		PropagateRequestCancellation: true,
		MaxRequestBodyBytes:          wire.MaxToolCall,
		// That guard would refuse a reverse proxy on the same machine. See checkOrigin.
		DisableLocalhostProtection: true,
	})
}

// visit is one authenticated request to an endpoint.
type visit struct {
	actor   op.Actor
	agentID uuid.UUID
	// project is as the address names it, if it does.
	project string
	// connected ends when the client goes away, which in the old era cancels nothing by itself.
	connected context.Context
	arrived   time.Time
	// version is the revision that the client speaks.
	version string
	// message is sent in the new era, and empty in the old, where none of its parts may count.
	sent    message
	message *message
	// batch and batchWriter are set in place of sent, if the body is a list of messages.
	batch       []*message
	batchWriter *batchWriter
	// session is the id that an old-era client was given, if it sends one back.
	session string
	// bodySize is in bytes.
	bodySize int
}

type visitKey struct{}

// Serve answers a request to /mcp/agents/:slug.
func (g *Gateway) Serve(c echo.Context) error {
	r, as := c.Request(), op.Spec(agent.ListTools)
	v, err := g.arrive(r, as, mayList)
	if err != nil {
		return err
	}
	if v.agentID, err = g.Agents.Serving(v.connected, v.actor, c.Param("slug")); err != nil {
		return g.Pipeline.Turnaway(v.connected, as, v.actor, err)
	}
	v.project = c.QueryParam("project")
	v.session = r.Header.Get(headerSession)
	if read, err := g.read(c, v, as, wire.MaxToolCall); !read {
		return err
	}
	if header := g.mismatch(v, r.Header); header != "" {
		if limited := g.Pipeline.Turnaway(v.connected, as, v.actor, nil); limited != nil {
			return limited
		}
		return badRequest(c.Response(), v.message.ID, mcp.CodeHeaderMismatch, "The header "+header+" does not say what the body does.")
	}
	if m := v.message; m.Method == "subscriptions/listen" && r.Header.Get(headerMethod) == m.Method && m.ID != nil && m.Params.Notifications != nil {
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

// arrive learns who is asking. Each message spends its own allowance, so only a refusal is due here, where clients expect
// it as an HTTP status.
func (g *Gateway) arrive(r *http.Request, as op.Spec, welcome func(op.Actor) bool) (*visit, error) {
	if err := checkOrigin(r, g.PublicURL); err != nil {
		return nil, err
	}
	switch actor, err := g.Auth.Bearer(r); {
	case err != nil:
		return nil, g.Pipeline.Turnaway(r.Context(), as, actor, err)
	case !welcome(actor):
		return nil, g.Pipeline.Admit(r.Context(), as, actor)
	default:
		return &visit{actor: actor, connected: r.Context(), arrived: time.Now(), version: r.Header.Get(headerVersion), message: noMessage}, nil
	}
}

// read takes in the body. If it reports false, the request has been answered or its error is the answer.
func (g *Gateway) read(c echo.Context, v *visit, as op.Spec, limit int64) (read bool, _ error) {
	r := c.Request()
	if r.Method != http.MethodPost {
		return true, nil
	}
	body, refusal := wire.Body(r, limit)
	if refusal != nil {
		return false, g.Pipeline.Turnaway(v.connected, as, v.actor, refusal)
	}
	// A repeated key could show the approver one value and the server another.
	if err := checkMessages(body); err != nil {
		if limited := g.Pipeline.Turnaway(v.connected, as, v.actor, nil); limited != nil {
			return false, limited
		}
		return false, unreadable(c.Response(), body, err)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	v.bodySize = len(body)
	v.readMessage(r.Header, body)
	if !rawjson.IsObject(body) {
		v.batchWriter = newBatchWriter(v.connected, c.Response(), g.Replies)
	}
	return true, nil
}

func (v *visit) handOver(c echo.Context, protocol http.Handler) error {
	var w http.ResponseWriter = c.Response()
	if v.batchWriter != nil {
		w = v.batchWriter
	}
	protocol.ServeHTTP(w, c.Request().WithContext(context.WithValue(v.connected, visitKey{}, v)))
	return nil
}
