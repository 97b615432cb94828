package e2e

import (
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func when(condition, then string) object { return object{"when": condition, "then": then} }

func ruled(rules ...object) object { return object{"rules": append([]object{}, rules...)} }

// fate sends a call over REST, and says whether it ran, was held or was denied.
func (c *client) fate(a agent, tool, arguments string) string {
	c.t.Helper()
	r := c.submit(a, tool, arguments)
	fate := map[int]string{200: "ran", 202: "held", 403: "denied"}[r.Status]
	if fate == "" {
		c.t.Errorf("%s answered %d: %s", r.request, r.Status, r.Body)
	}
	return fate
}

// reason is why a call is held.
func (c *client) reason(held call) string {
	c.t.Helper()
	return as[struct{ Reason string }](c.get("/approvals/"+held.ID), 200).Reason
}

func TestTheFirstRuleThatMatchesDecidesAndWithNoneThePolicy(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.owner.republish(s.agent, spec(bind(s.connection, "writes", ruled(
		merge(when("has(args.text) && args.text == 'drop'", "deny"), object{"reason": "Nothing is dropped."}),
		when("read_only && has(args.text) && caller.kind == 'key'", "hold"),
		when("tool == 'write' && args.n <= 9007199254740992", "allow"),
	)))).want(200)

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
		equal(t, c.tool+" "+c.arguments, s.bot.fate(s.agent, c.tool, c.arguments), c.want)
	}
	equal(t, "a person's read", s.owner.fate(s.agent, "notes_read", `{"text":"a"}`), "ran")
	contains(t, s.owner.reason(s.hold(`{}`)), "Rule 3", "could not be worked out")
	for _, e := range eras {
		denied := s.bot.mcp(s.agent, e).call("notes_write", `{"text":"drop"}`)
		equal(t, "a denial over MCP", []any{denied.IsError, denied.text()}, []any{true, "Rule 1 of the agent denies this call. Nothing is dropped."})
	}
	s.effects(`{"n":9007199254740992}`)
}

func TestNoBindingLoosensAConnectionsRules(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	builder := s.owner.member("builder")
	guard := ruled(when("args.n > 1000", "deny"), when("args.n > 100", "hold"))
	builder.patch("/mcp-connections/"+s.connection.ID, guard).refused(403, "connections:manage")
	s.change(guard)
	loose := builder.publish(bind(s.connection, "none", ruled(when("true", "allow"))))
	strict := builder.publish(bind(s.connection, "none", ruled(when("true", "deny"))))

	for arguments, want := range map[string]string{`{"n":100}`: "ran", `{"n":101}`: "held", `{"n":1001}`: "denied"} {
		equal(t, arguments, s.bot.fate(loose, "notes_write", arguments), want)
	}
	equal(t, "a binding that is stricter", s.bot.fate(strict, "notes_write", `{"n":101}`), "denied")

	waiting := s.hold(`{"n":500}`)
	s.change(ruled(when("args.n > 100", "deny")))
	s.owner.decide(approval{ID: waiting.ID}, true)
	contains(t, s.bot.await(waiting, "cancelled").Error, "denies this call")
	s.effects(`{"n":100}`)
}

func TestNoRuleLowersThePlatformsFloor(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	a := owner.publish(merge(object{"account": "platform", "approval": "writes"}, ruled(when("true", "allow"))))
	equal(t, "a read", owner.fate(a, "platform_list_agents", `{}`), "ran")
	equal(t, "a change", owner.fate(a, "platform_create_agent_draft", `{"spec":{"name":"Another"}}`), "held")
}

func TestAKeyThatRunsAgentsOnlyTightensRules(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	hold, deny := when("read_only", "hold"), when("has(args.n)", "deny")
	s.owner.republish(s.agent, spec(bind(s.connection, "writes", ruled(hold)))).want(200)
	s.change(ruled(hold))
	key, path := s.owner.key("agents:run", "agents:edit", "agents:publish", "mcp:manage", "connections:manage"), "/mcp-connections/"+s.connection.ID

	for _, looser := range []object{ruled(), ruled(deny, hold), ruled(hold, when("true", "allow"))} {
		key.republish(s.agent, spec(bind(s.connection, "writes", looser))).refused(403, "agents:run")
		key.patch(path, looser).refused(403, "agents:run")
	}
	key.republish(s.agent, spec(bind(s.connection, "writes", ruled(hold), object{"allow_for_minutes": 5}))).refused(403, "agents:run")
	key.patch(path, object{"read_only_overrides": object{"write": true}}).refused(403, "agents:run")
	key.patch(path, object{"safe_to_repeat": []string{"write"}}).refused(403, "agents:run")
	key.post(path+"/tool-changes/accept", object{}).refused(403, "agents:run")

	key.republish(s.agent, spec(bind(s.connection, "writes", ruled(hold, deny)))).want(200)
	key.patch(path, merge(ruled(hold, deny), object{"on_tool_change": "block"})).want(200)

	key.republish(s.agent, spec()).refused(403, "agents:run")
	key.republish(s.agent, spec(bind(s.connection, "writes", ruled(hold, deny)), bindOwn("linear", "writes", approvers(named(s.owner))))).refused(403, "agents:run")
	s.gate(ruled(when("true", "allow"))).want(200)
	key.patch(path, object{"url": s.server.URL + "?elsewhere"}).refused(403, "move a connection")
	key.patch(path, object{"name": "get"}).refused(403, "rename a connection")
}

func TestARuleThatDoesNotCompileIsRefusedWithItsPlace(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	broken := ruled(when("true", "hold"), when("tool == 'a' &&\n  argz.n > 1", "deny"))
	s.owner.republish(s.agent, spec(bind(s.connection, "writes", broken))).invalid("spec.mcp_servers[0].rules[1].when", "Line 2, column 3")
	s.owner.patch("/mcp-connections/"+s.connection.ID, broken).invalid("rules[1].when", "Line 2, column 3")

	trial := merge(ruled(when("args.n > 5", "deny"), when("args.text == 'a'", "allow")), object{"tool": "write"})
	for arguments, want := range map[string]string{
		`{"n":6}`:            `{"rule":1,"verdict":"deny"}`,
		`{"n":5,"text":"b"}`: `{"rule":0}`,
		`{"n":5}`:            `{"rule":2,"verdict":"hold","error":"no such key: text"}`,
	} {
		tried := s.owner.post("/rules/try", merge(trial, object{"arguments": decode[object](t, arguments)}))
		equal(t, "the trial of "+arguments, as[object](tried, 200), decode[object](t, want))
	}
	s.effects()
}
