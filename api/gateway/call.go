package gateway

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/call"
	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/upstream"
)

// Sluice's keys in _meta.
const (
	metaCall           = "sluice/call"
	metaIdempotencyKey = "sluice/idempotencyKey"
)

// callMeta tells a program what the text of a reply tells a model.
type callMeta struct {
	ID          uuid.UUID   `json:"id"`
	Status      call.Status `json:"status"`
	ApprovalURL string      `json:"approval_url,omitempty"`
}

// callTool answers every expected refusal as a result, which reaches the model, and an unknown tool as the protocol's
// own error.
func (g *Gateway) callTool(ctx context.Context, v *visit, request *mcp.CallToolRequest) (mcp.Result, error) {
	answer, err := g.run(ctx, v, request)
	if err != nil {
		refusal := g.Pipeline.Explain(ctx, call.Submit.Name, err)
		if call.UnknownTool(err) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: refusal.Fields[0].Message}
		}
		answer = reply{result: call.ErrorResult(refusal.Message)}
	}
	result, err := toolResult(answer.result, request.ProtocolVersion())
	if err != nil {
		return nil, err
	}
	if c := answer.about; c.Durable {
		result.Meta = mcp.Meta{metaCall: callMeta{ID: c.ID, Status: c.Status, ApprovalURL: c.ApprovalURL}}
	}
	return result, nil
}

// reply is a tool result, and the call that it is about, if any.
type reply struct {
	result []byte
	about  call.Call
}

func (g *Gateway) run(ctx context.Context, v *visit, request *mcp.CallToolRequest) (reply, error) {
	if err := g.Pipeline.Admit(ctx, op.Spec(call.Submit), v.actor); err != nil {
		return reply{}, err
	}
	params := request.Params
	for _, own := range ownTools {
		if own.name == params.Name {
			return own.run(g, v, params.Arguments)
		}
	}
	key, _ := params.Meta[metaIdempotencyKey].(string)
	if strings.TrimSpace(key) == "" && params.Meta[metaIdempotencyKey] != nil {
		return reply{}, fault.Invalid(metaIdempotencyKey, "An idempotency key is a string, and not a blank one.")
	}
	c, err := g.Calls.Start(ctx, call.Request{
		Actor: v.actor, AgentID: v.agentID, Tool: params.Name, Arguments: params.Arguments,
		IdempotencyKey: key, MayJoin: true, OnProgress: progressRelay(ctx, request),
	})
	if err != nil {
		return reply{}, err
	}
	return g.await(v, c)
}

// progressRelay is nil unless the client asked for progress.
func progressRelay(ctx context.Context, request *mcp.CallToolRequest) func(upstream.Progress) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	return func(p upstream.Progress) {
		// A client that has gone misses only the progress.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token, Progress: p.Progress, Total: p.Total, Message: p.Message,
		})
	}
}

// await gives a call the time that a client will wait, and answers with its result or with where it stands.
func (g *Gateway) await(v *visit, c call.Call) (reply, error) {
	c, err := g.Calls.Await(v.connected, c, g.ApprovalWait-time.Since(v.arrived))
	if err != nil {
		return reply{}, err
	}
	g.Calls.Reported(v.connected, c)
	if c.Result != nil {
		return reply{c.Result, c}, nil
	}
	// Not yet is an error too: a client throws on a success that lacks the structured content of the tool's schema.
	return reply{call.ErrorResult(standing(c)), c}, nil
}

// standing tells a model the truth about a call that has no result, and what to do next.
func standing(c call.Call) string {
	wait := fmt.Sprintf(`To get the result, call sluice_wait with {"call_id": "%s"}. Do not send the call again.`, c.ID)
	switch {
	case c.Status == call.AwaitingApproval:
		return fmt.Sprintf("This call has not run yet. It waits for a person to approve it at %s (open until %s). %s",
			c.ApprovalURL, c.ExpiresAt.UTC().Format(time.RFC3339), wait)
	case c.Status == call.Running && c.Error != "":
		return fmt.Sprintf("This call is cleared to run, and Sluice keeps trying to deliver it. At the last try: %s %s", c.Error, wait)
	case c.Status == call.Running && c.ApprovalURL != "":
		return "This call was approved and is running. " + wait
	case c.Status == call.Running:
		return "This call is running. " + wait
	case c.Status == call.Rejected && c.Note != "":
		return c.Error + " Their note: " + c.Note
	case c.Status == call.OutcomeUnknown:
		return c.Error + " Its outcome is unknown, and Sluice will not send it again. Check whether it took effect before you repeat it."
	case c.Status == call.Succeeded:
		return "This call succeeded, and its result was given in the reply to it. Only the results of held and keyed calls are kept."
	}
	return c.Error
}
