package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

// Wait is the name of the tool that waits for a durable call.
const Wait = agent.ReservedPrefix + "wait"

const (
	recentCalls  = 20
	callIDSchema = `{"type":"object","properties":{` +
		`"call_id":{"type":"string","description":"From the reply that said that the call is waiting."}},"required":["call_id"]}`
)

// callTools let a client of the endpoint follow its durable calls. A run needs none, since it waits for its calls itself.
type callTools struct {
	pipeline *op.Pipeline
	calls    *call.Service
	tools    []*Tool
}

func newCallTools(pipeline *op.Pipeline, calls *call.Service) callTools {
	c := callTools{pipeline: pipeline, calls: calls}
	c.tools = []*Tool{
		{
			Name:        Wait,
			Description: "Wait for a call that is held for approval or still running, and get its result. If it is still waiting, call this again.",
			InputSchema: callIDSchema,
			ReadOnly:    true,
			Call:        c.wait,
		},
		{
			Name:        agent.ReservedPrefix + "cancel",
			Description: "Withdraw a call of yours that has not been sent yet, so that it never runs, or have its server cancel its task.",
			InputSchema: callIDSchema,
			Call:        c.cancel,
		},
		{
			Name:        agent.ReservedPrefix + "list_calls",
			Description: "List your recent calls that had to wait or had an idempotency key, newest first, with the id and status of each.",
			InputSchema: `{"type":"object","properties":{}}`,
			ReadOnly:    true,
			Call:        c.list,
		},
	}
	return c
}

func (c callTools) offer(scope *Scope, listing *agent.Listing, offer *Offer) {
	if scope.Run != nil {
		return
	}
	offer.Tools = append(offer.Tools, c.tools...)
	mayBeHeld := func(route *agent.Route) bool { return !route.Hold().IsZero() || route.HasRules() }
	if !scope.ToolsOnly && slices.ContainsFunc(listing.Routes, mayBeHeld) {
		offer.Tell("Some tools here wait for a person's approval. When a call says that it is waiting, give the user its "+
			"approval link, then call %s with its call_id. Do not send the call again.", Wait)
	}
}

// find reads the caller's own call that the arguments name.
func (c callTools) find(ctx context.Context, scope *Scope, arguments json.RawMessage) (call.Call, error) {
	var in struct {
		CallID string `json:"call_id"`
	}
	_ = rawjson.Unmarshal(arguments, &in) // Arguments of another shape leave the id empty.
	id, err := uuid.Parse(strings.TrimSpace(in.CallID))
	if err != nil {
		return call.Call{}, fault.InvalidFrom("call_id", i18n.Verbatim("This must be the id of one of your calls. sluice_list_calls shows them."))
	}
	return c.calls.ReadOwn(ctx, scope.Actor, scope.AgentID, id)
}

func (c callTools) wait(ctx context.Context, scope *Scope, arguments json.RawMessage) (Result, error) {
	found, err := c.find(ctx, scope, arguments)
	return Result{About: found, AwaitCall: true}, err
}

func (c callTools) cancel(ctx context.Context, scope *Scope, arguments json.RawMessage) (Result, error) {
	found, err := c.find(ctx, scope, arguments)
	if err != nil {
		return Result{}, err
	}
	withdrawn, refusal := op.Invoke(ctx, c.pipeline, call.Cancel, scope.Actor, op.ByID{ID: found.ID})
	if refusal != nil {
		return Result{Text: refusal.Error(), IsError: true, About: found}, nil
	}
	return Result{Text: cmp.Or(withdrawn.Error.String(), "The server will be asked to cancel its task."), About: withdrawn}, nil
}

func (c callTools) list(ctx context.Context, scope *Scope, _ json.RawMessage) (Result, error) {
	page := call.LogOf{ID: scope.AgentID, Cursor: op.Cursor{Limit: recentCalls}}
	recent, err := op.Invoke(ctx, c.pipeline, call.ListRecent, scope.Actor, page)
	if err != nil {
		return Result{}, err
	}
	lines := op.Map(recent.Items, func(item call.Call) string {
		return strings.TrimSpace(fmt.Sprintf("%s %s %s %s", item.ID, item.Tool, item.Status, item.ApprovalURL))
	})
	return Result{
		Text:       cmp.Or(strings.Join(lines, "\n"), "You have no held or keyed calls here."),
		Structured: map[string]any{"calls": recent.Items},
	}, nil
}
