package agent_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAConnectionsSettingsMayNameAToolAsItIsServed(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Owner.GrantCredits(100)
	s.ChangeConnection(apptest.Merge(apptest.Rules(apptest.Rule("tool == 'notes_write' && args.n > 5000", "deny")),
		object{
			"prices": object{"notes_write": 7}, "allowed_tools": []string{"notes_write"},
			"read_only_overrides": object{"notes_read": false},
		}))
	assert.Equal(t, "the unknown names", apptest.UnknownToolsIn(s.Owner.Get("/mcp-connections/"+s.Connection.ID)), nil)

	for _, name := range []string{"notes", "renamed"} {
		changed := s.ChangeConnection(object{"name": name})
		assert.Equal(t, "whether read is read-only", changed.LastTools[0],
			apptest.ServerTool{Name: "read", Description: "Looks something up."})
		s.Bot.MCP(s.Agent, apptest.OldEra).WantTools(name + "_write")
		s.Bot.Submit(s.Agent, name+"_write", `{"n":9000}`).Refused(403, "Rule 1 of the connection")
		s.Bot.AwaitCall(apptest.Decode[apptest.Call](t, s.Bot.Submit(s.Agent, name+"_write", `{"n":1}`).Body),
			"succeeded")
	}
	assert.Contains(t, s.Owner.Get("/credits").Body, `"available":86`)
}

func TestNoRenameMovesARuleToAnotherTool(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none",
		mcpserver.Options{Tools: []string{
			`{"name":"issue","inputSchema":{}}`,
			`{"name":"delete_issue","inputSchema":{}}`,
		}})
	s.ChangeConnection(apptest.Rules(apptest.Rule("tool == 'notes_delete_issue'", "deny")))
	for _, name := range []string{"notes-delete", "notes", "notes-delete"} {
		s.ChangeConnection(object{"name": name})
	}
	assert.Equal(t, "the tool that the rule named", s.Bot.Outcome(s.Agent, "notes_delete_delete_issue", `{}`), "denied")
	assert.Equal(t, "the tool that has its name now", s.Bot.Outcome(s.Agent, "notes_delete_issue", `{}`), "ran")
}

func TestAToolIsSafeToRepeatUnderItsServedName(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.ChangeConnection(object{"safe_to_repeat": []string{"notes_write"}})
	held := s.Hold(`{}`)
	assert.Equal(t, "whether the call may be repeated",
		apptest.Shared(t).Query(t, "SELECT repeatable::text FROM calls WHERE id = $1", held.ID), []string{"true"})
}

func TestABindingsSettingsMayNameAToolAsItIsServed(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	binding := apptest.Bind(s.Connection, "writes",
		apptest.Rules(apptest.Rule("tool.startsWith('notes_wr') && args.n > 5000", "deny")),
		object{"allowed_tools": []string{"notes_write"}, "visible_tools": []string{"notes_write"}})
	platform := apptest.Merge(apptest.PlatformBinding, apptest.Rules(apptest.Rule("tool in ['platform_whoami']", "deny")))
	assert.Equal(t, "the unknown names", apptest.UnknownToolsIn(s.Owner.Republish(s.Agent,
		apptest.Merge(apptest.Spec(binding, platform), object{"tool_search": true}))), nil)

	s.Bot.MCP(s.Agent, apptest.OldEra).WantTools("notes_write")
	assert.Equal(t, "a large write", s.Bot.Outcome(s.Agent, "notes_write", `{"n":9000}`), "denied")
	assert.Equal(t, "the platform's tool", s.Owner.Outcome(s.Agent, "platform_whoami", `{}`), "denied")
	held := s.Hold(`{"n":1}`)
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")

	for _, tool := range []string{"write", "notes_write"} {
		trial := apptest.Merge(apptest.Rules(apptest.Rule("tool == 'notes_write'", "deny")),
			object{"tool": tool, "connection_id": s.Connection.ID})
		assert.Equal(t, "the trial of "+tool, apptest.As[object](s.Owner.Post("/rules/try", trial), 200),
			apptest.Decode[object](t, `{"rule":1,"verdict":"deny"}`))
	}
}
