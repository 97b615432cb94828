package e2e

import (
	"testing"

	"sluice/internal/testkit/mcpserver"
)

type unknownTools struct {
	Names []struct{ Field, Name string } `json:"unknown_tools"`
}

func unknownIn(r reply) (places []string) {
	r.t.Helper()
	for _, tool := range as[unknownTools](r, 200).Names {
		places = append(places, tool.Field+" "+tool.Name)
	}
	return places
}

func TestAConnectionsSettingsMayNameAToolAsItIsServed(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.owner.grant(100)
	s.change(merge(ruled(when("tool == 'notes_write' && args.n > 5000", "deny")), object{
		"prices": object{"notes_write": 7}, "allowed_tools": []string{"notes_write"}, "read_only_overrides": object{"notes_read": false},
	}))
	equal(t, "the unknown names", unknownIn(s.owner.get("/mcp-connections/"+s.connection.ID)), nil)

	for _, name := range []string{"notes", "renamed"} {
		changed := s.change(object{"name": name})
		equal(t, "whether read is read-only", changed.LastTools[0], serverTool{Name: "read", Description: "Looks something up."})
		s.bot.mcp(s.agent, oldEra).serves(name + "_write")
		s.bot.submit(s.agent, name+"_write", `{"n":9000}`).refused(403, "Rule 1 of the connection")
		s.bot.await(decode[call](t, s.bot.submit(s.agent, name+"_write", `{"n":1}`).Body), "succeeded")
	}
	contains(t, s.owner.get("/credits").Body, `"available":86`)
}

func TestNoRenameMovesARuleToAnotherTool(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Tools: []string{`{"name":"issue","inputSchema":{}}`, `{"name":"delete_issue","inputSchema":{}}`}})
	s.change(ruled(when("tool == 'notes_delete_issue'", "deny")))
	for _, name := range []string{"notes-delete", "notes", "notes-delete"} {
		s.change(object{"name": name})
	}
	equal(t, "the tool that the rule named", s.bot.fate(s.agent, "notes_delete_delete_issue", `{}`), "denied")
	equal(t, "the tool that has its name now", s.bot.fate(s.agent, "notes_delete_issue", `{}`), "ran")
}

func TestAToolIsSafeToRepeatUnderItsServedName(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.change(object{"safe_to_repeat": []string{"notes_write"}})
	held := s.hold(`{}`)
	equal(t, "whether the call may be repeated", shared(t).query(t, "SELECT repeatable::text FROM calls WHERE id = $1", held.ID), []string{"true"})
}

func TestABindingsSettingsMayNameAToolAsItIsServed(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	binding := bind(s.connection, "writes", ruled(when("tool.startsWith('notes_wr') && args.n > 5000", "deny")),
		object{"allowed_tools": []string{"notes_write"}, "visible_tools": []string{"notes_write"}})
	platform := merge(platformBinding, ruled(when("tool in ['platform_whoami']", "deny")))
	equal(t, "the unknown names", unknownIn(s.owner.republish(s.agent, merge(spec(binding, platform), object{"tool_search": true}))), nil)

	s.bot.mcp(s.agent, oldEra).serves("notes_write")
	equal(t, "a large write", s.bot.fate(s.agent, "notes_write", `{"n":9000}`), "denied")
	equal(t, "the platform's tool", s.owner.fate(s.agent, "platform_whoami", `{}`), "denied")
	held := s.hold(`{"n":1}`)
	s.owner.approve(held)
	s.bot.await(held, "succeeded")

	for _, tool := range []string{"write", "notes_write"} {
		trial := merge(ruled(when("tool == 'notes_write'", "deny")), object{"tool": tool, "connection_id": s.connection.ID})
		equal(t, "the trial of "+tool, as[object](s.owner.post("/rules/try", trial), 200), decode[object](t, `{"rule":1,"verdict":"deny"}`))
	}
}

func TestANameThatFitsNoToolIsPointedOut(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	path, misspelt := "/mcp-connections/"+s.connection.ID, ruled(when("tool == 'wirte'", "deny"))
	controls := merge(misspelt, object{
		"allowed_tools": []string{"write", "a"}, "read_only_overrides": object{"b": true}, "safe_to_repeat": []string{"c"}, "prices": object{"shop_write": 1},
	})
	equal(t, "on the connection", unknownIn(s.owner.patch(path, controls)),
		[]string{"allowed_tools a", "rules[0].when wirte", "read_only_overrides b", "safe_to_repeat c", "prices shop_write"})
	binding := bind(s.connection, "writes", misspelt, object{"allowed_tools": []string{"notes_write", "d"}, "visible_tools": []string{"e"}})
	equal(t, "on the agent", unknownIn(s.owner.republish(s.agent, spec(binding))),
		[]string{"spec.mcp_servers[0].allowed_tools d", "spec.mcp_servers[0].visible_tools e", "spec.mcp_servers[0].rules[0].when wirte"})
	trial := merge(misspelt, object{"tool": "wirte", "connection_id": s.connection.ID})
	equal(t, "in a trial", unknownIn(s.owner.post("/rules/try", trial)), []string{"tool wirte", "rules[0].when wirte"})
	shared(t).organization(t).post("/rules/try", trial).invalid("connection_id")

	b := shared(t).browser(t).become(s.owner)
	b.open("/mcp-servers/"+s.connection.ID+"/controls", 200)
	b.sees("The server has no tool with these names.", "wirte · in rule 1", "shop_write · in the prices")
	b.open("/agents/"+s.agent.ID+"/draft", 200)
	b.sees("d · among the allowed tools")
	equal(t, "whether the tool that is allowed under its served name is ticked", evaluate[bool](b, `document.querySelector('[name$=allowed_tools][value=write]').checked`), true)
}
