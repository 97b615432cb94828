package console

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

func TestConsoleBindsThePlatformAndDefersTools(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	b.Open("/agents/"+s.Agent.ID+"/draft", 200)
	b.Click("Let the model search for tools")
	b.Click("More options")
	b.Click("Serve its resources")
	b.Click("Always list its tools")
	b.Click("Sluice itself")
	b.Screenshot()
	publishDraft(b, 2, "Sluice itself\nNew")
	b.WantText("platform_publish_agent", "Found by search")
	assert.Contains(t, s.Owner.Get("/agents/"+s.Agent.ID).Body, `"resources":true`)
	s.Owner.NewKey("agents:run", "accounts:use").MCP(s.Agent,
		apptest.OldEra).WantTools("notes_read", "notes_write", "sluice_call", "sluice_search_tools")

	held := apptest.As[apptest.Call](s.Owner.Submit(s.Agent, "platform_set_my_profile", `{"job":"Gardener"}`), 202)
	b.Open(held.ApprovalURL, 200)
	b.WantText("changes something in Sluice")
	b.Press("Approve", 200)
	s.Owner.AwaitCall(held, "succeeded")
	b.Open("/account", 200)
	assert.Equal(t, "the job", b.Value("Your job"), "Gardener")
	b.Fill("What you work on", "Roses")
	b.Press("Save the profile", 200)
	assert.Contains(t, s.Owner.Get("/me").Body, "Gardener", "Roses")
}
