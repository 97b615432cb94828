package console

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

func TestConsoleEditsDisablesAndDeletesAConnection(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Token: "marker-token-52be07"})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	s.Bot.Submit(s.Agent, "notes_read", `{"text":"marker-argument"}`).Want(200)

	b.Open("/mcp-servers", 200)
	b.Press("Team notes", 200)
	b.Press("Calls", 200)
	b.WantText("Support bot", "Succeeded")
	assert.NotContains(t, b.Source(), "marker-argument")

	b.Press("Allowed tools", 200)
	b.Click("Only chosen tools")
	b.Press("Save", 200)
	client.WantTools()
	b.Press("Allowed tools", 200)
	b.Click("read")
	b.Press("Save", 200)
	b.WantText("write\nNot allowed")
	client.WantTools("notes_read")

	b.Press("Settings", 200)
	assert.NotContains(t, b.Source(), "marker-token")
	b.Fill("Label", "Handbook")
	b.Press("Save", 200)
	b.Press("Test", 200)
	b.WantText("Handbook", "The server answers.")
	b.Press("Settings", 200)
	b.Click("Remove the stored token")
	b.Press("Save", 200)
	b.WantText("Needs authorization", "needs a valid credential")
	b.Press("Settings", 200)
	b.Fill("Custom headers", "Authorization: Bearer marker-token-52be07")
	b.Press("Save", 200)
	client.WantTools("notes_read")

	b.Press("Settings", 200)
	b.Confirm("Disable the connection", "Disable the connection", "Support")
	client.WantTools()
	b.Open("/agents/"+s.Agent.ID, 200)
	b.WantText("The tools of notes are unavailable.")
	b.Press("Open the connection", 200)
	b.Press("Enable", 200)
	client.WantTools("notes_read")

	b.Press("Settings", 200)
	b.Confirm("Delete the connection", "Delete the connection", "Handbook", "Support")
	b.WantText("No server is connected")
	b.Open("/agents/"+s.Agent.ID+"/draft", 200)
	b.WantText("has been deleted")
}

func TestConsoleEditsRollsBackAndDeletesAnAgent(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)

	b.Open("/agents/"+s.Agent.ID+"/draft", 200)
	b.Fill("Instructions", "Be brief.")
	setControl(b, "Reads", "Ask first")
	b.Click("Only chosen tools")
	b.Click("read")
	b.Press("Save draft", 200)
	b.WantText("Draft has changes")
	client.WantTools("notes_read", "notes_write")
	publishDraft(b, 2, "Run freely\n→\nAsk first", "All tools\n→\n1 tool")
	client.WantTools("notes_read")
	client.Hold("notes_read", `{}`)
	assert.Contains(t, client.Instructions(), "Be brief.")

	b.Press("Versions", 200)
	b.Confirm("Roll back", "Roll back", "version 1")
	b.WantText("Version 3")
	client.WantTools("notes_read", "notes_write")

	b.Press("Draft", 200)
	b.Fill("Instructions", "Mine.")
	s.Owner.Put("/agents/"+s.Agent.ID+"/draft", object{"spec": apptest.Spec(apptest.Bind(s.Connection, "all"))}).Want(200)
	b.Press("Save draft", 409)
	assert.Equal(t, "what was typed over an older draft", b.Value("Instructions"), "Mine.")

	b.Confirm("Delete the agent", "Delete the agent", s.Agent.MCPURL)
	b.WantText("No agents yet")
	b.Press("API keys", 200)
	b.Confirm("Revoke", "Revoke the key", "Support bot")
	s.Bot.Get("/me").Want(401)
}

func TestConsoleMarksTheBindingThatCannotBePublished(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	second := s.Owner.Connect("more", s.Server.URL)
	// Neither binding has its prefix ticked.
	s.Owner.PostForm("/agents/"+s.Agent.ID+"/draft",
		"revision=1&spec.name=Support&bound="+s.Connection.ID+"&bound="+second.ID).Want(303)
	refused := s.Owner.PostForm("/agents/"+s.Agent.ID+"/publish", "revision=2")
	assert.Contains(t, refused.Want(400).Body, `aria-invalid="true" id="binding.`+second.ID+`.prefix"`, `name="revision" value="2"`)
}

func TestConsoleNeverWidensAKeyThatNamesNoAgent(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	assert.Contains(t, owner.PostForm("/api-keys/new", "name=Bot&scopes=agents:run&reach=some").Want(400).Body,
		`aria-invalid="true" id="agent_ids"`)
}

func TestConsolePagesThroughALongList(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	for i := range 51 {
		owner.Draft(object{"name": fmt.Sprintf("Agent %02d", i)})
	}
	first, second := owner.Page("/agents").Body, owner.Page("/agents?offset=50").Body
	assert.Contains(t, first, "Agent 49", `href="/agents?offset=50"`)
	assert.NotContains(t, first, "Agent 50")
	assert.Contains(t, second, "Agent 50", `href="/agents?offset=0"`)

	newest := owner.Page("/audit").Body
	_, older, _ := strings.Cut(newest, `href="/audit?cursor=`)
	older, _, _ = strings.Cut(older, `"`)
	assert.NotContains(t, newest, "Agent 00")
	assert.Contains(t, owner.Page("/audit?cursor="+older).Want(200).Body, "Agent 00")
}

func TestConsoleRefusesJunkInEveryControl(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	forms := regexp.MustCompile(`(?s)<form [^>]*action="([^"]*)".*?</form>`)
	controls := regexp.MustCompile(` name="([^"]*)"`)
	tried := 0
	for path := range consolePages(s, s.Hold(`{}`)) {
		for _, form := range forms.FindAllStringSubmatch(s.Owner.Page(path).Want(200).Body, -1) {
			junk := url.Values{}
			for _, name := range matches(controls, form[0]) {
				junk.Set(name, "\xff\x00")
			}
			if len(junk) == 0 || strings.Contains(form[0], `role="search"`) {
				continue
			}
			if refused := s.Owner.PostForm(form[1], junk.Encode()).HasPageHeaders(); refused.Status != 400 {
				t.Errorf("%s answered %d", refused.Request, refused.Status)
			}
			tried++
		}
	}
	if tried < 10 {
		t.Errorf("only %d forms were found", tried)
	}
}
