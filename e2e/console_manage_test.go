package e2e

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestConsoleEditsDisablesAndDeletesAConnection(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Token: "marker-token-52be07"})
	client := s.bot.mcp(s.agent, newEra)
	b := shared(t).browser(t).become(s.owner)
	s.bot.submit(s.agent, "notes_read", `{"text":"marker-argument"}`).want(200)

	b.open("/mcp-servers", 200)
	b.press("Team notes", 200)
	b.press("Calls", 200)
	b.sees("Support bot", "Succeeded")
	lacks(t, b.source(), "marker-argument")

	b.press("Allowed tools", 200)
	b.click("Only chosen tools")
	b.press("Save", 200)
	client.serves()
	b.press("Allowed tools", 200)
	b.click("read")
	b.press("Save", 200)
	b.sees("write\nNot allowed")
	client.serves("notes_read")

	b.press("Settings", 200)
	lacks(t, b.source(), "marker-token")
	b.fill("Label", "Handbook")
	b.press("Save", 200)
	b.press("Test", 200)
	b.sees("Handbook", "The server answers.")
	b.press("Settings", 200)
	b.click("Remove the stored token")
	b.press("Save", 200)
	b.sees("Needs authorization", "needs a valid credential")
	b.press("Settings", 200)
	b.fill("Custom headers", "Authorization: Bearer marker-token-52be07")
	b.press("Save", 200)
	client.serves("notes_read")

	b.press("Settings", 200)
	b.confirm("Disable the connection", "Disable the connection", "Support")
	client.serves()
	b.open("/agents/"+s.agent.ID, 200)
	b.sees("The tools of notes are unavailable.")
	b.press("Open the connection", 200)
	b.press("Enable", 200)
	client.serves("notes_read")

	b.press("Settings", 200)
	b.confirm("Delete the connection", "Delete the connection", "Handbook", "Support")
	b.sees("No server is connected")
	b.open("/agents/"+s.agent.ID+"/draft", 200)
	b.sees("has been deleted")
}

func TestConsoleEditsRollsBackAndDeletesAnAgent(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, newEra)
	b := shared(t).browser(t).become(s.owner)

	b.open("/agents/"+s.agent.ID+"/draft", 200)
	b.fill("Instructions", "Be brief.")
	b.set("Reads", "Ask first")
	b.click("Only chosen tools")
	b.click("read")
	b.press("Save draft", 200)
	b.sees("Draft has changes")
	client.serves("notes_read", "notes_write")
	b.publishDraft(2, "Run freely\n→\nAsk first", "All tools\n→\n1 tool")
	client.serves("notes_read")
	client.hold("notes_read", `{}`)
	contains(t, client.instructions(), "Be brief.")

	b.press("Versions", 200)
	b.confirm("Roll back", "Roll back", "version 1")
	b.sees("Version 3")
	client.serves("notes_read", "notes_write")

	b.press("Draft", 200)
	b.fill("Instructions", "Mine.")
	s.owner.put("/agents/"+s.agent.ID+"/draft", object{"spec": spec(bind(s.connection, "all"))}).want(200)
	b.press("Save draft", 409)
	equal(t, "what was typed over an older draft", b.value("Instructions"), "Mine.")

	b.confirm("Delete the agent", "Delete the agent", s.agent.MCPURL)
	b.sees("No agents yet")
	b.press("API keys", 200)
	b.confirm("Revoke", "Revoke the key", "Support bot")
	s.bot.get("/me").want(401)
}

func TestConsoleMarksTheBindingThatCannotBePublished(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	second := s.owner.connect("more", s.server.URL)
	// Neither binding has its prefix ticked.
	s.owner.form("/agents/"+s.agent.ID+"/draft", "revision=1&spec.name=Support&bound="+s.connection.ID+"&bound="+second.ID).want(303)
	refused := s.owner.form("/agents/"+s.agent.ID+"/publish", "revision=2")
	contains(t, refused.want(400).Body, `aria-invalid="true" id="binding.`+second.ID+`.prefix"`, `name="revision" value="2"`)
}

func TestConsoleNeverWidensAKeyThatNamesNoAgent(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	contains(t, owner.form("/api-keys/new", "name=Bot&scopes=agents:run&reach=some").want(400).Body, `aria-invalid="true" id="agent_ids"`)
}

func TestConsolePagesThroughALongList(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	for i := range 51 {
		owner.draft(object{"name": fmt.Sprintf("Agent %02d", i)})
	}
	first, second := owner.page("/agents").Body, owner.page("/agents?offset=50").Body
	contains(t, first, "Agent 49", `href="/agents?offset=50"`)
	lacks(t, first, "Agent 50")
	contains(t, second, "Agent 50", `href="/agents?offset=0"`)

	newest := owner.page("/audit").Body
	_, older, _ := strings.Cut(newest, `href="/audit?cursor=`)
	older, _, _ = strings.Cut(older, `"`)
	lacks(t, newest, "Agent 00")
	contains(t, owner.page("/audit?cursor="+older).want(200).Body, "Agent 00")
}

func TestConsoleRefusesJunkInEveryControl(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	forms := regexp.MustCompile(`(?s)<form [^>]*action="([^"]*)".*?</form>`)
	controls := regexp.MustCompile(` name="([^"]*)"`)
	tried := 0
	for path := range consolePages(s, s.hold(`{}`)) {
		for _, form := range forms.FindAllStringSubmatch(s.owner.page(path).want(200).Body, -1) {
			junk := url.Values{}
			for _, name := range matches(controls, form[0]) {
				junk.Set(name, "\xff\x00")
			}
			if len(junk) == 0 || strings.Contains(form[0], `role="search"`) {
				continue
			}
			if refused := s.owner.form(form[1], junk.Encode()).guarded(); refused.Status != 400 {
				t.Errorf("%s answered %d", refused.request, refused.Status)
			}
			tried++
		}
	}
	if tried < 10 {
		t.Errorf("only %d forms were found", tried)
	}
}
