package mcp

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"sluice/api/wire"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// visit is one authenticated HTTP request to an endpoint.
type visit struct {
	actor   op.Actor
	agentID uuid.UUID
	// project is the project that the URL names, if it names one.
	project string
	// connected ends when the client goes away. In the old era, that does not cancel a call.
	connected context.Context
	arrived   time.Time
	// version is the revision of MCP that the client speaks.
	version string
	// sent is the message in the body.
	sent message
	// message points to sent in the new era. In the old era it is empty, so that no new-era field has an effect there.
	message *message
	// batch and batchWriter are set in place of sent, if the body is a list of messages.
	batch       []*message
	batchWriter *batchWriter
	// session is the id that an old-era client was given, if it sends one back.
	session string
	// bodySize is in bytes.
	bodySize int
}

// visitKey carries the request through the SDK, in its context.
type visitKey struct{}

// arrive learns who is asking, and refuses an actor who is not allowed. Only a refusal spends the rate limit here,
// since each message spends its own later. Clients expect this refusal as an HTTP status.
func (g *Gateway) arrive(r *http.Request, operation op.Spec, allowed func(op.Actor) bool) (*visit, error) {
	if err := checkOrigin(r, g.PublicURL); err != nil {
		return nil, err
	}
	actor, err := g.Auth.Bearer(r)
	if err != nil {
		return nil, g.Pipeline.Turnaway(r.Context(), operation, actor, err)
	}
	if !allowed(actor) {
		return nil, g.Pipeline.Admit(r.Context(), operation, actor)
	}
	return &visit{
		actor:     actor,
		connected: r.Context(),
		arrived:   time.Now(),
		version:   r.Header.Get(headerVersion),
		message:   noMessage,
	}, nil
}

// read reads and checks the body. If it reports false, the request has been answered, or the error is its answer.
func (g *Gateway) read(c echo.Context, v *visit, operation op.Spec, limit int64) (ok bool, _ error) {
	r := c.Request()
	if r.Method != http.MethodPost {
		return true, nil
	}
	body, refusal := wire.Body(r, limit)
	if refusal != nil {
		return false, g.Pipeline.Turnaway(v.connected, operation, v.actor, refusal)
	}
	// A repeated key could show the approver one value and the server another.
	if err := checkMessages(body); err != nil {
		if limited := g.Pipeline.Turnaway(v.connected, operation, v.actor, nil); limited != nil {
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

// handOver has one of the SDK's handlers answer the request.
func (v *visit) handOver(c echo.Context, handler http.Handler) error {
	var w http.ResponseWriter = c.Response()
	if v.batchWriter != nil {
		w = v.batchWriter
	}
	ctx := context.WithValue(v.connected, visitKey{}, v)
	handler.ServeHTTP(w, c.Request().WithContext(ctx))
	return nil
}
