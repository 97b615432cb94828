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

// nameSession gives an old-era client a session id to send back. Nothing is stored under it. It only tells apart the
// clients that share a credential, since each of them numbers its requests from the start.
func nameSession(w http.ResponseWriter, v *visit) {
	if v.sent.Method == "initialize" {
		w.Header().Set(headerSession, rand.Text())
	}
}

// requestKey identifies one of the client's requests in every process.
func (v *visit) requestKey(id json.RawMessage) []byte {
	canonical, _ := rawjson.Canonical(id) // Only a missing id fails, and no cancellation names that.
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %q %s", v.actor.ID, v.agentID, v.session, canonical))
	return sum[:]
}

// cancelRequests acts on each notifications/cancelled in the body. The SDK cannot, since it keeps no session.
func (g *Gateway) cancelRequests(v *visit) error {
	if !call.Submit.Allows(v.actor) {
		return nil
	}
	for _, m := range v.messages() {
		if m.Method != "notifications/cancelled" || m.Params.RequestID == nil {
			continue
		}
		// Not as a tool call: an agent that loops may have used up that allowance, and is the one to be stopped.
		if err := g.Pipeline.Admit(v.connected, op.Spec(call.Cancel), v.actor); err != nil {
			return err
		}
		// A client need not stay for the answer to a notification.
		ctx := context.WithoutCancel(v.connected)
		if err := g.Calls.CancelRequest(ctx, v.actor, v.requestKey(m.Params.RequestID)); err != nil {
			return err
		}
	}
	return nil
}

// messages are the parts of a batch, or else the one message that was sent.
func (v *visit) messages() []*message {
	if v.batch != nil {
		return v.batch
	}
	return []*message{&v.sent}
}

// forCall narrows a visit that carries a batch to one of its calls. The SDK does not tell a handler its request's id,
// so the message is found by its content.
func (v *visit) forCall(params *mcp.CallToolParamsRaw) *visit {
	for _, m := range v.batch {
		if m.Method == "tools/call" && m.Params.Name == params.Name && bytes.Equal(m.Params.Arguments, params.Arguments) {
			narrowed := *v
			narrowed.sent = *m
			return &narrowed
		}
	}
	return v
}
