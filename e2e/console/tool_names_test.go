package console

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

func TestANameThatFitsNoToolIsPointedOut(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	path, misspelt := "/mcp-connections/"+s.Connection.ID, apptest.Rules(apptest.Rule("tool == 'wirte'", "deny"))
	controls := apptest.Merge(misspelt, object{
		"allowed_tools": []string{"write", "a"}, "read_only_overrides": object{"b": true}, "safe_to_repeat": []string{"c"},
		"prices": object{"shop_write": 1},
	})
	assert.Equal(t, "on the connection", apptest.UnknownToolsIn(s.Owner.Patch(path, controls)),
		[]string{"allowed_tools a", "rules[0].when wirte", "read_only_overrides b", "safe_to_repeat c", "prices shop_write"})
	binding := apptest.Bind(s.Connection, "writes", misspelt,
		object{"allowed_tools": []string{"notes_write", "d"}, "visible_tools": []string{"e"}})
	assert.Equal(t, "on the agent", apptest.UnknownToolsIn(s.Owner.Republish(s.Agent, apptest.Spec(binding))),
		[]string{"spec.mcp_servers[0].allowed_tools d", "spec.mcp_servers[0].visible_tools e", "spec.mcp_servers[0].rules[0].when wirte"})
	trial := apptest.Merge(misspelt, object{"tool": "wirte", "connection_id": s.Connection.ID})
	assert.Equal(t, "in a trial", apptest.UnknownToolsIn(s.Owner.Post("/rules/try", trial)),
		[]string{"tool wirte", "rules[0].when wirte"})
	apptest.Shared(t).NewOrganization(t).Post("/rules/try", trial).Invalid("connection_id")

	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	b.Open("/mcp-servers/"+s.Connection.ID+"/controls", 200)
	b.WantText("The server has no tool with these names.", "wirte · in rule 1", "shop_write · in the prices")
	b.Open("/agents/"+s.Agent.ID+"/draft", 200)
	b.WantText("d · among the allowed tools")
	assert.Equal(t, "whether the tool that is allowed under its served name is ticked",
		browser.Evaluate[bool](b, `document.querySelector('[name$=allowed_tools][value=write]').checked`), true)
}

func TestConsoleNamesAnIdempotencyArgument(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	path := "/mcp-connections/" + s.Connection.ID
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	b.Open("/mcp-servers/"+s.Connection.ID+"/controls", 200)
	b.Fill("Tool 1", "write")
	b.Fill("Idempotency argument", "text")
	b.Press("Save", 200)
	// The second save posts what the page has filled in.
	b.Press("Save", 200)
	assert.Contains(t, s.Owner.Get(path).Body, `"idempotency_arguments":{"write":"text"}`)

	b.Fill("Idempotency argument", "")
	b.Press("Save", 200)
	assert.Contains(t, s.Owner.Get(path).Body, `"idempotency_arguments":{}`)
}
