package console

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
)

func TestConsoleLeadsFromAnAlertToTheOutage(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	apptest.Shared(t).Query(t, "UPDATE connections SET created_at = now() - interval '6 days' WHERE id = $1", s.Connection.ID)
	apptest.Shared(t).Query(t, `INSERT INTO health_hours SELECT $1, date_trunc('hour', now(), 'UTC') - n * interval '1 hour', 4, 0, 4 * (80 + n * 37 % 50)
		FROM generate_series(2, 143) n`, s.Connection.ID)
	apptest.Shared(t).Query(t, `INSERT INTO outages VALUES ('00000000-0000-7000-8000-000000000000', $1,
		verbatim_message('It was away.'), now() - interval '30 hours', now() - interval '1650 minutes')`, s.Connection.ID)
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	b.Open("/notifications", 200)
	b.WantText("Nothing to tell you", "Neither mail nor a webhook")

	s.Bot.Submit(s.Agent, "notes_read", `{}`).Want(200)
	s.Server.Stop()
	s.Bot.Submit(s.Agent, "notes_read", `{}`)
	s.Owner.AwaitNotifications("mcp_server_down")
	b.Open("/notifications", 200)
	assert.Equal(t, "the unread count", b.Text(`.nav-link[href="/notifications"] .count`), "1")
	b.Press("Mark as read", 200)
	assert.NotContains(t, b.Text("main"), "New", "Mark as read")
	b.Press("Team notes (notes) is not answering", 200)
	b.WantText("Ongoing", "It was away.", "2 h 30 min", "98.2")
	assert.Equal(t, "the hours drawn", browser.Evaluate[int](b, `document.querySelectorAll(".bars rect").length`), 168)

	b.UseSession(s.Owner.NewMember("operator")).Open("/mcp-servers", 200)
	b.Press("Health", 200)
	b.WantText("Down")
	b.Press("Team notes", 200)
	b.WantText("Ongoing")
}

func TestConsoleSetsUpAWebhookAndSwitchesAKindOff(t *testing.T) {
	t.Parallel()
	s, channel := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{}), apptest.NewWebhookReceiver(t, 404)
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	b.Open("/approvals", 200)
	b.WantText("Neither mail nor a webhook")
	b.Press("Add a webhook", 200)
	b.Press("Add a webhook", 200)
	b.Fill("URL", "marker")
	b.Fill("Name", "Team channel")
	b.Press("Add the webhook", 400)
	b.WantInvalid("url")
	b.Fill("URL", channel.URL)
	b.Choose("Format", "Slack")
	b.Press("Add the webhook", 200)
	b.WantText("whsec_")
	b.Press("Done", 200)
	assert.NotContains(t, b.Source(), "whsec_", "marker")
	b.Press("Send a test", 200)
	b.WantText("The last delivery failed.", "404")
	b.Press("Send a test", 200)
	b.WantText("The webhook took the test.")
	assert.Contains(t, channel.Await(t, 2)[1].Body, `"text":"A test from Sluice`)
	b.Press("Cancel", 200)
	b.WantText("Team channel", "Working")

	b.Press("Settings", 200)
	b.WantText("no mail server")
	b.Click("In Sluice")
	b.Press("Save", 200)
	s.Hold(`{}`)
	channel.Await(t, 3)
	s.Owner.AwaitNotifications()
	b.Open("/approvals", 200)
	assert.NotContains(t, b.Text("main"), "Neither mail nor a webhook")

	b.Open("/notifications/webhooks", 200)
	b.Press("Team channel", 200)
	b.Confirm("Delete the webhook", "Delete the webhook", "signing secret")
	b.WantText("No webhooks yet")
}

func TestConsoleSyncsFindsAndConnectsAMirroredServer(t *testing.T) {
	t.Parallel()
	server := mcpserver.New(t, mcpserver.Options{Headers: map[string]string{"X-Api-Key": "marker-key"}})
	address := apptest.OverTLS(t, server.URL)
	source := apptest.NewRegistry(t, append(apptest.RegistryRecords(0),
		apptest.RegistryRecord("com.example/wiki", object{"title": "Zebra <b>wiki</b>", "remotes": apptest.Remotes(address+"?team={team}", object{
			"variables": object{"team": object{"description": "Your team's name."}},
			"headers":   []object{{"name": "X-Api-Key", "isRequired": true, "description": "From your profile."}},
		})}),
		apptest.RegistryRecord("com.example/facts", object{"title": "Zebra facts", "remotes": apptest.Remotes(apptest.OverTLS(t, mcpserver.New(t, mcpserver.Options{}).URL))})))
	s := apptest.Start(t, "SLUICE_REGISTRY_URL="+source.URL, "SLUICE_CA_FILE="+testkit.CertificateFile(t))
	b := browser.New(t, s).UseSession(s.Administrator(t))
	b.Open("/mcp-servers/catalog", 200)
	b.WantText("177 servers")
	b.Press("Sync and check", 200)
	b.Press("Sync now", 200)
	b.AwaitText("Succeeded")
	b.Click("Start a check")
	b.Choose("Entries", "Registry")
	b.Press("Start a check", 200)
	b.AwaitText("1 of 1")
	apptest.AwaitWorkflow(t, "catalog-check/"+apptest.As[struct{ ID string }](s.Administrator(t).Get("/mcp-catalog-check"),
		200).ID, "plain")

	b.Open("/mcp-servers/catalog", 200)
	b.Fill("Find a service", "zebra")
	b.Press("Search", 200)
	b.WantText("2 servers", "Registry", "Checked", "2 tools, 1 read-only")
	b.Fill("Find a service", "zebra <b>")
	b.Press("Search", 200)
	b.Press("Connect", 200)
	b.WantText("Nobody has reviewed this server", "Your team's name.", "From your profile.")
	b.Fill("team", "support")
	b.Fill("X-Api-Key", "marker-key")
	b.Click("Address and name")
	b.Fill("Name", "Not a name!")
	b.Press("Connect", 400)
	b.WantText("Secrets are never sent back")
	assert.NotContains(t, b.Source(), "marker-key")
	b.Fill("X-Api-Key", "marker-key")
	b.Fill("Name", "wiki")
	b.Press("Connect", 200)
	b.WantText("Server connected.", strings.TrimPrefix(address, "https://")+"?team=support")

	b.Open("/mcp-servers/catalog", 200)
	b.Choose("Show", "Connected")
	b.Press("Search", 200)
	b.WantText("1 server", "Zebra <b>wiki</b>")
	b.Open("/mcp-servers/catalog/com.example%2Fwiki", 200)
}
