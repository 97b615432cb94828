package e2e

import (
	"regexp"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestConsoleLeadsFromTheSetupLinkToAnApprovedCall(t *testing.T) {
	t.Parallel()
	const email, token, arguments = "owner@example.com", "marker-token-52be07", `{"text":"hello","n":9007199254740993}`
	s := start(t, "SLUICE_BOOTSTRAP_EMAIL=", "SLUICE_BOOTSTRAP_PASSWORD=")
	server := mcpserver.New(t, mcpserver.Options{Token: token})
	b := s.browser(t)

	var setupLink string
	testkit.Eventually(t, "the setup link", func() bool {
		setupLink = regexp.MustCompile(`http://\S+/setup\?token=\w+`).FindString(s.log.String())
		return setupLink != ""
	})
	b.open(setupLink, 200)
	b.fill("Organization name", "Example Ltd")
	b.fill("E-mail address", email)
	b.fill("Password", password)
	b.press("Create the organization", 200)
	b.sees("Example Ltd", "Pick a server", "177 servers")

	b.press("Connect by URL", 200)
	b.fill("Server URL", server.URL)
	b.fill("Name", "Team Notes")
	b.fill("Label", "Team notes")
	b.fill("Bearer token", token)
	b.press("Connect", 400)
	b.marks("name")
	equal(t, "the URL that was typed", b.value("Server URL"), server.URL)
	lacks(t, b.source(), token)
	b.fill("Name", "notes")
	b.fill("Bearer token", token)
	b.press("Connect", 200)
	b.sees("Server connected.", "Changes something.")

	b.fill("Agent name", "Support")
	b.press("Publish the agent", 200)
	endpoint := s.URL + "/mcp/agents/support"
	contains(t, b.text("#client-command"), "claude mcp add", endpoint)

	b.open(evaluate[string](b, string(b.find("a", "Use an API key"))+".href"), 200)
	b.press("Create the key", 200)
	key := b.text("#key")
	contains(t, b.text("#client-command"), endpoint, "Bearer "+key)
	b.press("Done", 200)
	lacks(t, b.source(), key)

	b.open("/start", 200)
	client := s.nobody(t).with("Authorization", "Bearer "+key).mcp(agent{Slug: "support"}, oldEra)
	client.call("notes_read", `{}`)
	b.awaits("Your calls arrive.")
	b.photograph()
	first := client.hold("notes_write", `{}`)
	b.awaits("notes_write")
	b.photograph()
	b.press("Approve", 200)
	b.sees("The first call has been approved")
	equal(t, "the first result", client.collect(first).text(), "write {}")
	b.press("Open the agent", 200)
	b.sees("notes_write\nNeeds approval", "notes_read\nRead-only\nRuns at once")
	b.press("Sign out", 200)

	held := client.hold("notes_write", arguments)
	b.open(held.ApprovalURL, 200)
	equal(t, "the page for a stranger", b.path(), "/sign-in")
	b.signIn(email, "not the password", 401)
	b.signIn(email, password, 200)
	equal(t, "the page after signing in", s.URL+b.path(), held.ApprovalURL)
	b.sees("notes_write", "key of "+email, "Team notes notes", "127.0.0.1", "read-only", "Expires in 3 days", "n\n9007199254740993")
	equal(t, "the call, once its link has been opened", client.read(held.ID).Status, "awaiting_approval")

	b.press("Approve", 200)
	b.awaits("The call succeeded")
	equal(t, "the client's result", client.collect(held).text(), "write "+arguments)
	equal(t, "the writes that ran", server.Effects(), []string{`{}`, arguments})
	b.open(setupLink, 404)
}
