package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

const recentCalls = 20

// ownTool is a tool that every endpoint has beside its agent's, for following durable calls and connecting accounts.
type ownTool struct {
	name, description, inputSchema string
	// An open tool reaches servers.
	readOnly, open bool
	// listed is nil for a tool that always is.
	listed func(*agent.Listing) bool
	run    func(g *Gateway, v *visit, arguments json.RawMessage) (reply, error)
}

const takesCallID = `{"type":"object","properties":{"call_id":{"type":"string","description":"From the reply that said that the call is waiting."}},"required":["call_id"]}`

const waitForCall = agent.ReservedPrefix + "wait"

var ownTools = []ownTool{
	searchTool, callByNameTool,
	{
		name: agent.ReservedPrefix + "connect_account", readOnly: true, run: (*Gateway).connectAccount,
		listed:      func(l *agent.Listing) bool { return len(l.Missing) > 0 },
		inputSchema: `{"type":"object","properties":{"service":{"type":"string","description":"The service, such as notion. Leave it out for all that are missing."}}}`,
		description: "Get the link at which the person connects their own account on a service whose tools are missing, or authorizes it again.",
	},
	{
		name: waitForCall, inputSchema: takesCallID, readOnly: true, run: (*Gateway).wait,
		description: "Wait for a call that is held for approval or still running, and get its result. If it is still waiting, call this again.",
	},
	{
		name: agent.ReservedPrefix + "cancel", inputSchema: takesCallID, run: (*Gateway).cancel,
		description: "Withdraw a call of yours that has not been sent yet, so that it never runs, or have its server cancel its task.",
	},
	{
		name: agent.ReservedPrefix + "list_calls", inputSchema: `{"type":"object","properties":{}}`, readOnly: true, run: (*Gateway).listCalls,
		description: "List your recent calls that had to wait or had an idempotency key, newest first, with the id and status of each.",
	},
}

func (t ownTool) definition() map[string]any {
	return map[string]any{
		"name": t.name, "description": t.description, "inputSchema": json.RawMessage(t.inputSchema),
		"annotations": map[string]bool{"readOnlyHint": t.readOnly, "destructiveHint": t.open, "openWorldHint": t.open},
	}
}

// named finds the caller's own call that the arguments name.
func (g *Gateway) named(v *visit, arguments json.RawMessage) (call.Call, error) {
	var in struct {
		CallID string `json:"call_id"`
	}
	_ = rawjson.Unmarshal(arguments, &in) // Arguments of another shape leave the id empty.
	id, err := uuid.Parse(strings.TrimSpace(in.CallID))
	if err != nil {
		return call.Call{}, fault.Invalid("call_id", "This must be the id of one of your calls. sluice_list_calls shows them.")
	}
	return g.Calls.Own(v.connected, v.actor, v.agentID, id)
}

func (g *Gateway) wait(v *visit, arguments json.RawMessage) (reply, error) {
	c, err := g.named(v, arguments)
	if err != nil {
		return reply{}, err
	}
	return g.await(v, c, g.ApprovalWait)
}

func (g *Gateway) cancel(v *visit, arguments json.RawMessage) (reply, error) {
	c, err := g.named(v, arguments)
	if err != nil {
		return reply{}, err
	}
	withdrawn, err := op.Invoke(v.connected, g.Pipeline, call.Cancel, v.actor, op.ByID{ID: c.ID})
	if err != nil {
		return reply{result: call.ErrorResult(err.Error()), about: c}, nil
	}
	result, err := rawjson.Marshal(map[string]any{"content": textContent(cmp.Or(withdrawn.Error, "The server will be asked to cancel its task."))})
	return reply{result: result, about: withdrawn}, err
}

func (g *Gateway) listCalls(v *visit, _ json.RawMessage) (reply, error) {
	log, err := op.Invoke(v.connected, g.Pipeline, call.ListRecent, v.actor, call.LogOf{ID: v.agentID, Cursor: op.Cursor{Limit: recentCalls}})
	if err != nil {
		return reply{}, err
	}
	lines := op.Map(log.Items, func(c call.Call) string {
		return strings.TrimSpace(fmt.Sprintf("%s %s %s %s", c.ID, c.Tool, c.Status, c.ApprovalURL))
	})
	if len(lines) == 0 {
		lines = []string{"You have no held or keyed calls here."}
	}
	result, err := rawjson.Marshal(map[string]any{
		"content": textContent(strings.Join(lines, "\n")), "structuredContent": map[string]any{"calls": log.Items},
	})
	return reply{result: result}, err
}

func (g *Gateway) connectAccount(v *visit, arguments json.RawMessage) (reply, error) {
	var in struct {
		Service string `json:"service"`
	}
	_ = rawjson.Unmarshal(arguments, &in) // Arguments of another shape ask for all.
	listing, err := g.Agents.Listing(v.connected, v.actor, v.agentID)
	if err != nil {
		return reply{}, err
	}
	missing := listing.Missing
	isAsked := func(m agent.MissingAccount) bool {
		return strings.EqualFold(m.CatalogKey, strings.TrimSpace(in.Service))
	}
	if slices.ContainsFunc(missing, isAsked) {
		missing = slices.DeleteFunc(missing, func(m agent.MissingAccount) bool { return !isAsked(m) })
	}
	text := strings.Join(op.Map(missing, agent.MissingAccount.Advice), "\n")
	result, err := rawjson.Marshal(map[string]any{
		"content":           textContent(cmp.Or(text, "Every account is connected. List the tools again to see theirs.")),
		"structuredContent": map[string]any{"missing_accounts": missing},
	})
	return reply{result: result}, err
}

func textContent(text string) []map[string]string {
	return []map[string]string{{"type": "text", "text": text}}
}
