package e2e

import (
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestConsoleLeadsFromAnAlertToTheOutage(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	shared(t).query(t, "UPDATE connections SET created_at = now() - interval '6 days' WHERE id = $1", s.connection.ID)
	shared(t).query(t, `INSERT INTO health_hours SELECT $1, date_trunc('hour', now(), 'UTC') - n * interval '1 hour', 4, 0, 4 * (80 + n * 37 % 50)
		FROM generate_series(2, 143) n`, s.connection.ID)
	shared(t).query(t, `INSERT INTO outages VALUES ('00000000-0000-7000-8000-000000000000', $1, 'It was away.', now() - interval '30 hours', now() - interval '1650 minutes')`, s.connection.ID)
	b := shared(t).browser(t).become(s.owner)
	b.open("/notifications", 200)
	b.sees("Nothing to tell you", "Neither mail nor a webhook")

	s.bot.submit(s.agent, "notes_read", `{}`).want(200)
	s.server.Stop()
	s.bot.submit(s.agent, "notes_read", `{}`)
	s.owner.hears("mcp_server_down")
	b.open("/notifications", 200)
	equal(t, "the unread count", b.text(`.nav-link[href="/notifications"] .count`), "1")
	b.press("Mark as read", 200)
	lacks(t, b.text("main"), "New", "Mark as read")
	b.press("Team notes (notes) is not answering", 200)
	b.sees("Ongoing", "It was away.", "2 h 30 min", "98.2")
	equal(t, "the hours drawn", evaluate[int](b, `document.querySelectorAll(".bars rect").length`), 168)

	b.become(s.owner.member("operator")).open("/mcp-servers", 200)
	b.press("Health", 200)
	b.sees("Down")
	b.press("Team notes", 200)
	b.sees("Ongoing")
}

func TestConsoleSetsUpAWebhookAndSwitchesAKindOff(t *testing.T) {
	t.Parallel()
	s, channel := shared(t).scene(t, "writes", mcpserver.Options{}), newReceiver(t, 404)
	b := shared(t).browser(t).become(s.owner)
	b.open("/approvals", 200)
	b.sees("Neither mail nor a webhook")
	b.press("Add a webhook", 200)
	b.press("Add a webhook", 200)
	b.fill("URL", "marker")
	b.fill("Name", "Team channel")
	b.press("Add the webhook", 400)
	b.marks("url")
	b.fill("URL", channel.URL)
	b.choose("Format", "Slack")
	b.press("Add the webhook", 200)
	b.sees("whsec_")
	b.press("Done", 200)
	lacks(t, b.source(), "whsec_", "marker")
	b.press("Send a test", 200)
	b.sees("The last delivery failed.", "404")
	b.press("Send a test", 200)
	b.sees("The webhook took the test.")
	contains(t, channel.got(t, 2)[1].body, `"text":"A test from Sluice`)
	b.press("Cancel", 200)
	b.sees("Team channel", "Working")

	b.press("Settings", 200)
	b.sees("no mail server")
	b.click("In Sluice")
	b.press("Save", 200)
	s.hold(`{}`)
	channel.got(t, 3)
	s.owner.hears()
	b.open("/approvals", 200)
	lacks(t, b.text("main"), "Neither mail nor a webhook")

	b.open("/notifications/webhooks", 200)
	b.press("Team channel", 200)
	b.confirm("Delete the webhook", "Delete the webhook", "signing secret")
	b.sees("No webhooks yet")
}

func TestConsoleSyncsFindsAndConnectsAMirroredServer(t *testing.T) {
	t.Parallel()
	server := mcpserver.New(t, mcpserver.Options{Headers: map[string]string{"X-Api-Key": "marker-key"}})
	address := overTLS(t, server.URL)
	source := newRegistry(t, append(records(0),
		record("com.example/wiki", object{"title": "Zebra <b>wiki</b>", "remotes": remotes(address+"?team={team}", object{
			"variables": object{"team": object{"description": "Your team's name."}},
			"headers":   []object{{"name": "X-Api-Key", "isRequired": true, "description": "From your profile."}},
		})}),
		record("com.example/facts", object{"title": "Zebra facts", "remotes": remotes(overTLS(t, mcpserver.New(t, mcpserver.Options{}).URL))})))
	s := start(t, "SLUICE_REGISTRY_URL="+source.URL, "SLUICE_CA_FILE="+certificateFile(t))
	b := s.browser(t).become(s.administrator(t))
	b.open("/mcp-servers/catalog", 200)
	b.sees("177 servers")
	b.press("Sync and check", 200)
	b.press("Sync now", 200)
	b.awaits("Succeeded")
	b.click("Start a check")
	b.choose("Entries", "Registry")
	b.press("Start a check", 200)
	b.awaits("1 of 1")
	finished(t, "catalog-check/"+as[struct{ ID string }](s.administrator(t).get("/mcp-catalog-check"), 200).ID, "plain")

	b.open("/mcp-servers/catalog", 200)
	b.fill("Find a service", "zebra")
	b.press("Search", 200)
	b.sees("2 servers", "Registry", "Checked", "2 tools, 1 read-only")
	b.fill("Find a service", "zebra <b>")
	b.press("Search", 200)
	b.press("Connect", 200)
	b.sees("Nobody has reviewed this server", "Your team's name.", "From your profile.")
	b.fill("team", "support")
	b.fill("X-Api-Key", "marker-key")
	b.click("Address and name")
	b.fill("Name", "Not a name!")
	b.press("Connect", 400)
	b.sees("Secrets are never sent back")
	lacks(t, b.source(), "marker-key")
	b.fill("X-Api-Key", "marker-key")
	b.fill("Name", "wiki")
	b.press("Connect", 200)
	b.sees("Server connected.", strings.TrimPrefix(address, "https://")+"?team=support")

	b.open("/mcp-servers/catalog", 200)
	b.choose("Show", "Connected")
	b.press("Search", 200)
	b.sees("1 server", "Zebra <b>wiki</b>")
	b.open("/mcp-servers/catalog/com.example%2Fwiki", 200)
}
