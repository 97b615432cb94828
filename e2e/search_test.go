package e2e

import (
	"fmt"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func (m *mcpClient) finds(arguments string) (names []string) {
	m.t.Helper()
	for _, tool := range decode[struct{ Tools []struct{ Name string } }](m.t, m.call("sluice_search_tools", arguments).text()).Tools {
		names = append(names, tool.Name)
	}
	return names
}

func TestToolSearchCutsTheListOfAThousandTools(t *testing.T) {
	t.Parallel()
	var tools []string
	for i := range 1000 {
		tools = append(tools, encode(object{"name": fmt.Sprint("tool", i), "description": "Does one thing.", "inputSchema": object{"type": "object"}}))
	}
	s := shared(t).scene(t, "none", mcpserver.Options{Tools: tools})
	client := s.bot.mcp(s.agent, newEra)
	whole := len(client.request("tools/list", object{}).want(200).Body)
	s.owner.republish(s.agent, merge(spec(bind(s.connection, "none")), object{"tool_search": true})).want(200)
	cut := len(client.request("tools/list", object{}).want(200).Body)
	t.Logf("tools/list has %d bytes, and with tool search %d", whole, cut)
	if cut*20 > whole {
		t.Errorf("%d bytes are more than 5%% of %d", cut, whole)
	}
	contains(t, client.instructions(), "notes (1000)")
	equal(t, "the best for an exact name", client.finds(`{"query":"tool99"}`)[0], "notes_tool99")
	equal(t, "the last page", client.finds(`{"offset":998}`), []string{"notes_tool998", "notes_tool999"})
}

func TestDeferredToolsKeepTheirAllowlistsAndApprovals(t *testing.T) {
	t.Parallel()
	tool := func(name, description string) string {
		return encode(object{"name": name, "description": description, "inputSchema": object{"type": "object"}})
	}
	s := shared(t).scene(t, "writes", mcpserver.Options{Tools: []string{
		mcpserver.ReadTool, tool("addComment", "Comments on an issue."), tool("createIssue", "Opens a ticket."), tool("deleteIssue", "Erases one."),
	}})
	other := s.owner.connect("wiki", mcpserver.New(t, mcpserver.Options{}).URL)
	s.owner.republish(s.agent, merge(spec(
		bind(s.connection, "writes", object{"allowed_tools": []string{"read", "addComment", "createIssue"}, "visible_tools": []string{"read", "deleteIssue"}}),
		bind(other, "none", object{"visible": true})), object{"tool_search": true})).want(200)

	for i, e := range eras {
		client, arguments := s.bot.mcp(s.agent, e), fmt.Sprintf(`{"n":900719925474099%d}`, 3+i)
		client.serves("notes_read", "wiki_read", "wiki_write", "sluice_search_tools", "sluice_call")
		equal(t, "the matches", client.finds(`{"query":"create issues"}`), []string{"notes_createIssue", "notes_addComment"})
		equal(t, "one server's", client.finds(`{"server":"Wiki"}`), []string{"wiki_read", "wiki_write"})
		equal(t, "a tool that is not allowed", client.finds(`{"query":"delete"}`), nil)
		contains(t, client.call("sluice_call", `{"tool":"notes_deleteIssue"}`).text(), "no tool named")
		contains(t, client.call("sluice_call", `{"tool":"notes_createIssue","title":"Lost"}`).text(), "nothing beside them")
		contains(t, client.call("sluice_call", `{"tool":"sluice_call"}`).text(), "no tool named")

		held := client.hold("sluice_call", `{"tool":"notes_createIssue","arguments":`+arguments+`}`)
		card := s.owner.approvalOf(held)
		equal(t, "what the approver sees", []string{card.Tool, string(card.Arguments)}, []string{"notes_createIssue", arguments})
		s.owner.approve(held)
		s.bot.await(held, "succeeded")
	}
	s.effects(`{"n":9007199254740993}`, `{"n":9007199254740994}`)
}
