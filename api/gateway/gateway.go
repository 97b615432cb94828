// Package gateway serves each published agent as an MCP endpoint, to clients of both protocol eras. It keeps no
// session, so any replica serves any request.
package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/api/authn"
	"sluice/api/wire"
	"sluice/internal/agent"
	"sluice/internal/call"
	"sluice/internal/op"
	"sluice/internal/rawjson"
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
}

// New returns the gateway.
func New(cfg Config) *Gateway {
	g := &Gateway{Config: cfg}
	server := mcp.NewServer(&mcp.Implementation{Name: "sluice", Version: cfg.Version}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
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
	if !actor.Can(op.AgentsView) && !actor.Can(op.AgentsRun) {
		return g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), actor)
	}
	agentID, err := g.Agents.Serving(ctx, actor, c.Param("slug"))
	if err != nil {
		return turnAway(err)
	}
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
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	g.protocol.ServeHTTP(c.Response(), r.WithContext(context.WithValue(ctx, visitKey{}, &visit{actor, agentID, ctx, time.Now()})))
	return nil
}

// maxBatch bounds the batches that one revision of MCP allowed.
const maxBatch = 50

func checkMessages(body []byte) error {
	if err := rawjson.Check(body); err != nil || rawjson.IsObject(body) {
		return err
	}
	var batch []json.RawMessage
	if rawjson.Unmarshal(body, &batch) == nil && len(batch) > maxBatch {
		return fmt.Errorf("the batch is over the limit of %d messages", maxBatch)
	}
	return nil
}

// unreadable answers a message that fails checkMessages, under its id if it has one that can be read.
func unreadable(w http.ResponseWriter, body []byte, cause error) error {
	var request struct {
		ID json.RawMessage `json:"id"`
	}
	code := jsonrpc.CodeInvalidRequest
	if rawjson.Unmarshal(body, &request) != nil {
		code, request.ID = jsonrpc.CodeParseError, nil
	}
	return wire.JSON(w, http.StatusBadRequest, map[string]any{
		"jsonrpc": "2.0", "id": request.ID,
		"error": map[string]any{"code": code, "message": "The request cannot be read: " + cause.Error() + "."},
	})
}
