package call_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// reasonFor is why a call is held.
func reasonFor(c *apptest.Client, held apptest.Call) string {
	c.T.Helper()
	return apptest.As[struct{ Reason string }](c.Get("/approvals/"+held.ID), 200).Reason
}

func TestTheFirstRuleThatMatchesDecidesAndWithNoneThePolicy(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", apptest.Rules(
		apptest.Merge(apptest.Rule("has(args.text) && args.text == 'drop'", "deny"), object{"reason": "Nothing is dropped."}),
		apptest.Rule("read_only && has(args.text) && caller.kind == 'key'", "hold"),
		apptest.Rule("tool == 'write' && args.n <= 9007199254740992", "allow"),
	)))).Want(200)

	for _, c := range []struct{ tool, arguments, want string }{
		{"notes_write", `{"n":9007199254740992}`, "ran"},
		{"notes_write", `{"n":9007199254740993}`, "held"},
		{"notes_write", `{"n":1,"text":"drop"}`, "denied"},
		{"notes_write", `{"n":1,"text":"\u0064rop"}`, "denied"},
		{"notes_write", `{"n":1,"Text":"drop"}`, "denied"},
		{"notes_write", `{"n":1,"N":9007199254740993}`, "held"},
		{"notes_read", `{}`, "ran"},
		{"notes_read", `{"text":"a"}`, "held"},
	} {
		assert.Equal(t, c.tool+" "+c.arguments, s.Bot.Outcome(s.Agent, c.tool, c.arguments), c.want)
	}
	assert.Equal(t, "a person's read", s.Owner.Outcome(s.Agent, "notes_read", `{"text":"a"}`), "ran")
	assert.Contains(t, reasonFor(s.Owner, s.Hold(`{}`)), "Rule 3", "could not be worked out")
	for _, e := range apptest.Eras {
		denied := s.Bot.MCP(s.Agent, e).Call("notes_write", `{"text":"drop"}`)
		assert.Equal(t, "a denial over MCP", []any{denied.IsError, denied.Text()},
			[]any{true, "Rule 1 of the agent denies this call. Nothing is dropped."})
	}
	s.WantEffects(`{"n":9007199254740992}`)
}

func TestNoBindingLoosensAConnectionsRules(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	builder := s.Owner.NewMember("builder")
	guard := apptest.Rules(apptest.Rule("args.n > 1000", "deny"), apptest.Rule("args.n > 100", "hold"))
	builder.Patch("/mcp-connections/"+s.Connection.ID, guard).Refused(403, "connections:manage")
	s.ChangeConnection(guard)
	loose := builder.Publish(apptest.Bind(s.Connection, "none", apptest.Rules(apptest.Rule("true", "allow"))))
	strict := builder.Publish(apptest.Bind(s.Connection, "none", apptest.Rules(apptest.Rule("true", "deny"))))

	for arguments, want := range map[string]string{`{"n":100}`: "ran", `{"n":101}`: "held", `{"n":1001}`: "denied"} {
		assert.Equal(t, arguments, s.Bot.Outcome(loose, "notes_write", arguments), want)
	}
	assert.Equal(t, "a binding that is stricter", s.Bot.Outcome(strict, "notes_write", `{"n":101}`), "denied")

	waiting := s.Hold(`{"n":500}`)
	s.ChangeConnection(apptest.Rules(apptest.Rule("args.n > 100", "deny")))
	s.Owner.Decide(apptest.Approval{ID: waiting.ID}, true)
	assert.Contains(t, s.Bot.AwaitCall(waiting, "cancelled").Error, "denies this call")
	s.WantEffects(`{"n":100}`)
}

func TestNoRuleLowersThePlatformsFloor(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	a := owner.Publish(apptest.Merge(object{"account": "platform", "approval": "writes"},
		apptest.Rules(apptest.Rule("true", "allow"))))
	assert.Equal(t, "a read", owner.Outcome(a, "platform_list_agents", `{}`), "ran")
	assert.Equal(t, "a change", owner.Outcome(a, "platform_create_agent_draft", `{"spec":{"name":"Another"}}`), "held")
}

func TestAKeyThatRunsAgentsOnlyTightensRules(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	hold, deny := apptest.Rule("read_only", "hold"), apptest.Rule("has(args.n)", "deny")
	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", apptest.Rules(hold)))).Want(200)
	s.ChangeConnection(apptest.Rules(hold))
	key := s.Owner.NewKey("agents:run", "agents:edit", "agents:publish", "mcp:manage", "connections:manage")
	path := "/mcp-connections/" + s.Connection.ID

	allowAll := apptest.Rule("true", "allow")
	for _, looser := range []object{apptest.Rules(), apptest.Rules(deny, hold), apptest.Rules(hold, allowAll)} {
		key.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", looser))).Refused(403, "agents:run")
		key.Patch(path, looser).Refused(403, "agents:run")
	}
	key.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", apptest.Rules(hold),
		object{"allow_for_minutes": 5}))).Refused(403, "agents:run")
	key.Patch(path, object{"read_only_overrides": object{"write": true}}).Refused(403, "agents:run")
	key.Patch(path, object{"safe_to_repeat": []string{"write"}}).Refused(403, "agents:run")
	key.Patch(path, object{"idempotency_arguments": object{"write": "key"}}).Refused(403, "agents:run")
	key.Post(path+"/tool-changes/accept", object{}).Refused(403, "agents:run")

	key.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", apptest.Rules(hold, deny)))).Want(200)
	key.Patch(path, apptest.Merge(apptest.Rules(hold, deny), object{"on_tool_change": "block"})).Want(200)

	key.Republish(s.Agent, apptest.Spec()).Refused(403, "agents:run")
	key.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", apptest.Rules(hold, deny)),
		apptest.BindPersonal("linear", "writes", apptest.Approvers(apptest.MemberIDs(s.Owner))))).Refused(403, "agents:run")
	s.Rebind(apptest.Rules(apptest.Rule("true", "allow"))).Want(200)
	key.Patch(path, object{"url": s.Server.URL + "?elsewhere"}).Refused(403, "move a connection")
	key.Patch(path, object{"name": "get"}).Refused(403, "rename a connection")
}

func TestARuleThatDoesNotCompileIsRefusedWithItsPlace(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	broken := apptest.Rules(apptest.Rule("true", "hold"), apptest.Rule("tool == 'a' &&\n  argz.n > 1", "deny"))
	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", broken))).
		Invalid("spec.mcp_servers[0].rules[1].when", "Line 2, column 3")
	s.Owner.Patch("/mcp-connections/"+s.Connection.ID, broken).Invalid("rules[1].when", "Line 2, column 3")

	trial := apptest.Merge(apptest.Rules(apptest.Rule("args.n > 5", "deny"), apptest.Rule("args.text == 'a'", "allow")),
		object{"tool": "write"})
	for arguments, want := range map[string]string{
		`{"n":6}`:            `{"rule":1,"verdict":"deny"}`,
		`{"n":5,"text":"b"}`: `{"rule":0}`,
		`{"n":5}`:            `{"rule":2,"verdict":"hold","error":"no such key: text"}`,
	} {
		tried := s.Owner.Post("/rules/try", apptest.Merge(trial, object{"arguments": apptest.Decode[object](t, arguments)}))
		assert.Equal(t, "the trial of "+arguments, apptest.As[object](tried, 200), apptest.Decode[object](t, want))
	}
	s.WantEffects()
}
