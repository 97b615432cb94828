package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/call"
)

const headerSession = "Mcp-Session-Id"

// assignSessionID gives an old-era client a session id to send back. Nothing is stored under it. It only tells apart the
// clients that share a credential, since each of them numbers its requests from the start.
func assignSessionID(w http.ResponseWriter, req *clientRequest) {
	if req.sent.Method == "initialize" {
		w.Header().Set(headerSession, rand.Text())
	}
}

// requestKey identifies one of the client's requests in every process.
func (req *clientRequest) requestKey(id json.RawMessage) []byte {
	canonical, _ := rawjson.Canonical(id) // Only a missing id fails, and no cancellation names that.
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %q %s", req.actor.ID, req.agentID, req.session, canonical))
	return sum[:]
}

// cancelRequests acts on each notifications/cancelled in the body. The SDK cannot, since it keeps no session.
func (g *Gateway) cancelRequests(req *clientRequest) error {
	if !call.Submit.Allows(req.actor) {
		return nil
	}
	for _, m := range req.messages() {
		if m.Method != "notifications/cancelled" || m.Params.RequestID == nil {
			continue
		}
		// Not as a tool call: an agent that loops may have used up that allowance, and is the one to be stopped.
		if err := g.Pipeline.Admit(req.clientCtx, op.Spec(call.Cancel), req.actor); err != nil {
			return err
		}
		// A client need not stay for the answer to a notification.
		ctx := context.WithoutCancel(req.clientCtx)
		if err := g.Calls.CancelRequest(ctx, req.actor, req.requestKey(m.Params.RequestID)); err != nil {
			return err
		}
	}
	return nil
}

// messages are the parts of a batch, or else the one message that was sent.
func (req *clientRequest) messages() []*message {
	if req.batch != nil {
		return req.batch
	}
	return []*message{&req.sent}
}

// forCall narrows a request that carries a batch to one of its calls. The SDK does not tell a handler its request's id,
// so the message is found by its content.
func (req *clientRequest) forCall(params *mcp.CallToolParamsRaw) *clientRequest {
	for _, m := range req.batch {
		if m.Method == "tools/call" && m.Params.Name == params.Name && bytes.Equal(m.Params.Arguments, params.Arguments) {
			narrowed := *req
			narrowed.sent = *m
			return &narrowed
		}
	}
	return req
}
