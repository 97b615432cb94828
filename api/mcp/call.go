package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/telemetry"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
	"sluice/internal/gateway/call"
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

// toolCall is what matters of a tools/call, whoever has decoded it.
type toolCall struct {
	name      string
	arguments json.RawMessage
	// These are as the client sent them in _meta, of any type.
	key, traceparent any
	// onProgress is nil unless the client asked for progress.
	onProgress func(mcpclient.Progress)
}

func toolCallOf(ctx context.Context, request *mcp.CallToolRequest) toolCall {
	params := request.Params
	c := toolCall{name: params.Name, arguments: params.Arguments, key: params.Meta[metaIdempotencyKey], traceparent: params.Meta["traceparent"]}
	if token := params.GetProgressToken(); token != nil {
		// A client that has gone misses only the progress.
		c.onProgress = func(p mcpclient.Progress) { _ = request.Session.NotifyProgress(ctx, progressParams(token, p)) }
	}
	return c
}

func progressParams(token any, p mcpclient.Progress) *mcp.ProgressNotificationParams {
	return &mcp.ProgressNotificationParams{ProgressToken: token, Progress: p.Progress, Total: p.Total, Message: p.Message}
}

// callTool answers every expected refusal as a result, which reaches the model, and an unknown tool as the protocol's
// own error.
func (g *Gateway) callTool(ctx context.Context, v *visit, request toolCall) (*result, error) {
	answer, err := g.run(ctx, v, request)
	if own, is := errors.AsType[*jsonrpc.Error](err); is {
		return nil, own
	} else if err != nil {
		refusal := g.Pipeline.Explain(v.connected, call.Submit.Name, err)
		if call.UnknownTool(err) && request.name != agent.CallByName {
			return nil, invalidParams(refusal.Fields[0].Message)
		}
		answer = reply{result: call.ErrorResult(refusal.Message)}
	}
	var r *result
	switch c := answer.about; {
	case c.Failure != nil && c.Failure.Code == mcpclient.CodeMissingCapability && v.message.isNewEra():
		return nil, &jsonrpc.Error{Code: c.Failure.Code, Message: c.Error, Data: c.Failure.Data}
	case answer.result != nil:
		r, err = toolResult(answer.result, v.version)
	case v.canAnswer(c) && !answer.asTask:
		r, err = g.askForInput(v, c.Questions.Requests, call.State{Call: c.ID, Round: c.Questions.Round})
	default:
		r, err = newTask(c)
	}
	if err != nil {
		return nil, err
	}
	return r.about(answer.about), nil
}

// reply is a tool result, and the call that it is about, if any. Without a result, the client gets the call's questions,
// or else the call as a task.
type reply struct {
	result []byte
	about  call.Call
	asTask bool
}

func (g *Gateway) run(ctx context.Context, v *visit, request toolCall) (_ reply, err error) {
	if err := g.Pipeline.Admit(ctx, op.Spec(call.Submit), v.actor); err != nil {
		return reply{}, err
	}
	if v.message.Params.RequestState != "" {
		return g.resume(v)
	}
	r := call.Request{
		Actor: v.actor, AgentID: v.agentID, Tool: request.name, Arguments: request.arguments, MayJoin: true, OnProgress: request.onProgress,
		Input: mcpclient.Input{Capabilities: v.message.capabilities(), Responses: v.message.Params.InputResponses},
	}
	if r.Tool == agent.CallByName {
		if r.Tool, r.Arguments, err = agent.Unwrap(request.arguments); err != nil {
			return reply{}, err
		}
	}
	if tool := g.Builtins.FindAtEndpoint(r.Tool); tool != nil {
		return g.callBuiltin(v, tool, r.Arguments)
	}
	r.IdempotencyKey, _ = request.key.(string)
	if strings.TrimSpace(r.IdempotencyKey) == "" && request.key != nil {
		return reply{}, fault.Invalid(metaIdempotencyKey, "An idempotency key is a string, and not a blank one.")
	}
	// The extension demands this refusal of a client that could have declared it and calls the tool by its own name.
	if v.message.isNewEra() && !v.message.takesTasks() {
		if route := g.Agents.Known(ctx, v.actor, v.agentID, request.name); route != nil && route.Tool.NeedsTask {
			return reply{}, errNeedsTasks
		}
	}
	traceparent, _ := request.traceparent.(string)
	switch c, err := g.Calls.Start(telemetry.Within(ctx, traceparent), r); {
	case err != nil:
		return reply{}, err
	case c.ApprovalURL == "" && r.IdempotencyKey == "":
		return g.await(v, c, g.runningWait())
	case c.ApprovalURL != "" && !c.Status.Ended() && v.message.takesTasks():
		return reply{about: c, asTask: true}, nil
	default:
		return g.await(v, c, g.ApprovalWait)
	}
}

// runningWait is for a call that waits for no person. However short the wait for those, it gets what clients allow.
func (g *Gateway) runningWait() time.Duration { return max(g.ApprovalWait, 45*time.Second) }

// await gives a call the time that a client will wait, and answers with its result or with where it stands.
func (g *Gateway) await(v *visit, c call.Call, timeout time.Duration) (reply, error) {
	// Whoever calls sluice_wait has chosen to wait.
	takesTasks := v.message.takesTasks() && v.message.Params.Name != builtin.Wait
	if !c.Status.Ended() {
		waiter := call.Waiter{Actor: v.actor, RequestKey: v.requestKey(v.sent.ID), ArrivedAt: v.arrived, Timeout: timeout}
		isNews := func(c call.Call) bool { return v.canAnswer(c) || (takesTasks && c.IsTask) }
		var err error
		if c, err = g.Calls.AwaitCancellable(v.connected, waiter, c, isNews); err != nil {
			return reply{}, err
		}
	}
	if !c.Status.Ended() && (takesTasks || v.canAnswer(c)) {
		return reply{about: c, asTask: takesTasks && c.IsTask}, nil
	}
	g.Calls.Reported(v.connected, c)
	return reply{result: resultOrStanding(c), about: c}, nil
}

func resultOrStanding(c call.Call) json.RawMessage {
	if c.Result != nil {
		return c.Result
	}
	// Not yet is an error too: a client throws on a success that lacks the structured content of the tool's schema.
	return call.ErrorResult(standing(c))
}

func notRunYet(c call.Call) string {
	text := "This call has not run yet."
	if c.MayHaveRun {
		text = "This call may have run before Sluice was restored from a backup."
	}
	text += fmt.Sprintf(" It waits for a person to approve it at %s (open until %s).", c.ApprovalURL, c.ExpiresAt.UTC().Format(time.RFC3339))
	if len(c.Approvers) > 0 {
		text += fmt.Sprintf(" Its approvers, who will see its arguments, are %.2000s.", strings.Join(c.Approvers, ", "))
	}
	return text
}

// standing tells a model the truth about a call that has no result, and what to do next.
func standing(c call.Call) string {
	wait := fmt.Sprintf(`To get the result, call sluice_wait with {"call_id": "%s"}. Do not send the call again.`, c.ID)
	switch {
	case c.Status == call.AwaitingApproval:
		return notRunYet(c) + " " + wait
	case c.Questions != nil:
		return "This call waits for input that this client cannot give. The client that made it must follow it."
	case c.IsTask && c.Status == call.Running:
		return "This call is running as a task at its server. " + wait
	case c.Status == call.Running && c.Error != "":
		return fmt.Sprintf("This call is cleared to run, and Sluice keeps trying to deliver it. At the last try: %s %s", c.Error, wait)
	case c.Status == call.Running && c.ApprovalURL != "":
		return "This call was approved and is running. " + wait
	case c.Status == call.Running:
		return "This call is running. " + wait
	case c.Status == call.Rejected && c.Note != "":
		return c.Error + " Their note: " + c.Note
	case c.Status == call.OutcomeUnknown:
		return c.Error + " Its outcome is unknown, and Sluice will not send it again unless a person says so. Check whether it took effect before you repeat it."
	case c.Status == call.Succeeded && c.Error == "":
		return "This call succeeded, and its result was given in the reply to it. Only the results of calls that had to wait, or had a key, are kept."
	}
	return c.Error
}
