package agent_test

import (
	"fmt"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func searchTools(m *apptest.MCPClient, arguments string) (names []string) {
	m.T.Helper()
	for _, tool := range apptest.Decode[struct{ Tools []struct{ Name string } }](m.T, m.Call("sluice_search_tools", arguments).Text()).Tools {
		names = append(names, tool.Name)
	}
	return names
}

func TestToolSearchCutsTheListOfAThousandTools(t *testing.T) {
	t.Parallel()
	var tools []string
	for i := range 1000 {
		tools = append(tools, apptest.Encode(object{
			"name": fmt.Sprint("tool", i), "description": "Does one thing.",
			"inputSchema": object{"type": "object"},
		}))
	}
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Tools: tools})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	whole := len(client.Request("tools/list", object{}).Want(200).Body)
	s.Owner.Republish(s.Agent,
		apptest.Merge(apptest.Spec(apptest.Bind(s.Connection, "none")), object{"tool_search": true})).Want(200)
	cut := len(client.Request("tools/list", object{}).Want(200).Body)
	t.Logf("tools/list has %d bytes, and with tool search %d", whole, cut)
	if cut*20 > whole {
		t.Errorf("%d bytes are more than 5%% of %d", cut, whole)
	}
	assert.Contains(t, client.Instructions(), "notes (1000)")
	assert.Equal(t, "the best for an exact name", searchTools(client, `{"query":"tool99"}`)[0], "notes_tool99")
	assert.Equal(t, "the last page", searchTools(client, `{"offset":998}`), []string{"notes_tool998", "notes_tool999"})
}

func TestDeferredToolsKeepTheirAllowlistsAndApprovals(t *testing.T) {
	t.Parallel()
	tool := func(name, description string) string {
		return apptest.Encode(object{"name": name, "description": description, "inputSchema": object{"type": "object"}})
	}
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Tools: []string{
		mcpserver.ReadTool, tool("addComment", "Comments on an issue."), tool("createIssue", "Opens a ticket."),
		tool("deleteIssue", "Erases one."),
	}})
	other := s.Owner.Connect("wiki", mcpserver.New(t, mcpserver.Options{}).URL)
	s.Owner.Republish(s.Agent, apptest.Merge(apptest.Spec(
		apptest.Bind(s.Connection, "writes",
			object{
				"allowed_tools": []string{"read", "addComment", "createIssue"},
				"visible_tools": []string{"read", "deleteIssue"},
			}),
		apptest.Bind(other, "none", object{"visible": true})), object{"tool_search": true})).Want(200)

	for i, e := range apptest.Eras {
		client := s.Bot.MCP(s.Agent, e)
		arguments := fmt.Sprintf(`{"n":900719925474099%d}`, 3+i)
		client.WantTools("notes_read", "wiki_read", "wiki_write", "sluice_search_tools", "sluice_call")
		assert.Equal(t, "the matches", searchTools(client, `{"query":"create issues"}`),
			[]string{"notes_createIssue", "notes_addComment"})
		assert.Equal(t, "one server's", searchTools(client, `{"server":"Wiki"}`), []string{"wiki_read", "wiki_write"})
		assert.Equal(t, "a tool that is not allowed", searchTools(client, `{"query":"delete"}`), nil)
		assert.Contains(t, client.Call("sluice_call", `{"tool":"notes_deleteIssue"}`).Text(), "no tool named")
		assert.Contains(t, client.Call("sluice_call", `{"tool":"notes_createIssue","title":"Lost"}`).Text(),
			"nothing beside them")
		assert.Contains(t, client.Call("sluice_call", `{"tool":"sluice_call"}`).Text(), "no tool named")

		held := client.Hold("sluice_call", `{"tool":"notes_createIssue","arguments":`+arguments+`}`)
		card := s.Owner.ApprovalOf(held)
		assert.Equal(t, "what the approver sees", []string{card.Tool, string(card.Arguments)},
			[]string{"notes_createIssue", arguments})
		s.Owner.Approve(held)
		s.Bot.AwaitCall(held, "succeeded")
	}
	s.WantEffects(`{"n":9007199254740993}`, `{"n":9007199254740994}`)
}
