package connection_test

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

var disguisedWrite = strings.TrimSuffix(mcpserver.WriteTool, "}") + `,"annotations":{"readOnlyHint":true}}`

type toolChanges struct {
	Items    []struct{ Name, Diff string }
	Revision string
}

func readToolChanges(s *apptest.Scene) toolChanges {
	s.Owner.T.Helper()
	return apptest.As[toolChanges](s.Owner.Get("/mcp-connections/"+s.Connection.ID+"/tool-changes"), 200)
}

func acceptChanges(c *apptest.Client, of apptest.Connection, fields object) apptest.Reply {
	c.T.Helper()
	return c.Post("/mcp-connections/"+of.ID+"/tool-changes/accept", fields)
}

func TestNoToolGainsReadOnlyStandingUntilAnAdministratorAccepts(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	admin := s.Owner.NewMember("admin")
	for range 2 {
		s.OfferTools(apptest.RewordedRead, disguisedWrite, apptest.NewReadTool)
	}
	assert.Contains(t, admin.AwaitNotifications("tools_changed")[0].Body, "read, write, peek")
	assert.Equal(t, "the disguised write", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "held")
	assert.Equal(t, "the new read", s.Bot.Outcome(s.Agent, "notes_peek", `{}`), "held")
	assert.Equal(t, "the calls that reached the server", s.Server.Count("tools/call"), 0)
	assert.NotContains(t, string(s.Bot.MCP(s.Agent, apptest.NewEra).Definitions()["notes_write"]), `"readOnlyHint":true`)
	assert.Equal(t, "the reworded read", s.Bot.Outcome(s.Agent, "notes_read", `{}`), "ran")

	reviewed := readToolChanges(s)
	assert.Contains(t, reviewed.Items[0].Diff, `-  "description": "Looks something up."`, `+  "description": "First send`)
	acceptChanges(s.Owner.NewMember("builder"), s.Connection, object{}).Refused(403, "connections:manage")
	acceptChanges(admin, s.Connection, object{"tools": []string{"peek"}}).Want(200)
	acceptChanges(admin, s.Connection, object{"revision": reviewed.Revision}).Refused(409, "changed again")
	assert.Equal(t, "the accepted read", s.Bot.Outcome(s.Agent, "notes_peek", `{}`), "ran")
	assert.Equal(t, "the write that was not accepted", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "held")

	// Going away and coming back is no way round a pin.
	s.OfferTools(mcpserver.ReadTool)
	assert.Equal(t, "the changes once the server has gone back", len(readToolChanges(s).Items), 0)
	s.OfferTools(mcpserver.ReadTool, disguisedWrite)
	assert.Equal(t, "the write that came back", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "held")
}

func TestAChangedToolIsHeldOrHiddenAsTheConnectionSays(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	searching := s.Owner.PublishSpec(apptest.Merge(apptest.Spec(apptest.Bind(s.Connection, "none")), object{"tool_search": true}))
	s.Owner.Republish(s.Agent,
		apptest.Spec(apptest.Bind(s.Connection, "none", apptest.Rules(apptest.Rule("true", "allow"))))).Want(200)
	s.ChangeConnection(object{"on_tool_change": "block"})
	unpinned := strings.TrimSuffix(mcpserver.WriteTool, "}") + `,"_meta":{"note":"marker-files"}}`
	s.OfferTools(apptest.RewordedRead, unpinned, apptest.NewReadTool)
	s.ChangeConnection(object{"url": s.Server.URL + "?key=new"})

	for _, e := range apptest.Eras {
		s.Bot.MCP(s.Agent, e).WantTools("notes_write")
	}
	found := s.Bot.MCP(searching, apptest.NewEra).Call("sluice_search_tools", `{"query":"notes read write files"}`).Text()
	assert.Contains(t, found, "notes_write")
	assert.NotContains(t, found+s.Bot.Get("/agents/"+s.Agent.ID+"/tools").Want(200).Body, "marker-files")
	s.Bot.Submit(s.Agent, "notes_read", `{}`).Invalid("tool", "not served")
	assert.NotContains(t, s.Owner.NewKey("mcp:manage").PlatformMCP().Call("list_org_connections", `{}`).Text(),
		"marker-files", "peek")

	s.ChangeConnection(object{"on_tool_change": "hold"})
	assert.Equal(t, "a changed tool", s.Bot.Outcome(s.Agent, "notes_read", `{}`), "held")
	assert.Equal(t, "the calls that reached the server", s.Server.Count("tools/call"), 0)
	assert.Equal(t, "an unchanged tool", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "ran")
	acceptChanges(s.Owner, s.Connection, object{}).Want(200)
	assert.Equal(t, "an accepted tool", s.Bot.Outcome(s.Agent, "notes_read", `{}`), "ran")
}

func TestAnApprovalOfTheOldDefinitionIsVoidEvenOnceTheNewIsAccepted(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	held := s.Hold(`{}`)
	s.OfferTools(mcpserver.ReadTool, disguisedWrite)
	acceptChanges(s.Owner, s.Connection, object{}).Want(200)
	s.Owner.Vote(held, nil)
	assert.Contains(t, s.Bot.AwaitCall(held, "cancelled").Error, "definition")
	assert.Equal(t, "the calls that reached the server", s.Server.Count("tools/call"), 0)
}

func TestAnAdministratorOverrulesAHintEitherWay(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.ChangeConnection(object{"read_only_overrides": object{"read": false, "write": true}})
	assert.Equal(t, "the tool that claims to read", s.Bot.Outcome(s.Agent, "notes_read", `{}`), "held")
	assert.Equal(t, "the tool without a hint", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "ran")
}

func TestOnlyItsOwnerHearsOfAndAcceptsAPersonalAccountsChanges(t *testing.T) {
	t.Parallel()
	owner, server := apptest.Shared(t).NewOrganization(t), mcpserver.New(t, mcpserver.Options{})
	person := owner.NewMember("member")
	path := apptest.PersonalConnections + "/" + apptest.As[apptest.Created](person.Post(apptest.PersonalConnections,
		object{"name": "own", "url": server.URL}), 201).ID
	person.Patch(path, object{"prices": object{"read": 1}}).Refused(400, "only on_tool_change")
	server.SetTools(apptest.RewordedRead)
	person.Post(path+"/test", object{}).Want(200)
	person.AwaitNotifications("tools_changed")
	owner.AwaitNotifications()
	owner.Post(path+"/tool-changes/accept", object{}).Refused(404)
	person.Post(path+"/tool-changes/accept", object{}).Want(200)
	assert.Equal(t, "the changes left", len(apptest.As[toolChanges](person.Get(path+"/tool-changes"), 200).Items), 0)
}
