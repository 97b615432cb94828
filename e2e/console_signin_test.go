package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
	"sluice/internal/testkit/peers"
)

// leave presses a button that leads on through other pages, until one says the words.
func (b *browser) leave(label, words string) {
	b.t.Helper()
	perform(b, "press "+label, chromedp.Click(b.find("a, button", label)))
	b.awaits(words)
	b.photograph()
}

const signedIn = "Signed in. The server answers."

func TestConsoleSignsInToTheTypeScriptSDKsExample(t *testing.T) {
	t.Parallel()
	owner, example := shared(t).organization(t), peers.ProtectedExample(t)
	b := shared(t).browser(t, example.AuthURL).become(owner)

	b.open("/mcp-servers/new", 200)
	b.fill("Name", "example")
	b.fill("Server URL", example.URL)
	b.leave("Connect", signedIn)

	a := owner.publish(bind(as[list[connection]](owner.get(organization), 200).Items[0], "none"))
	equal(t, "the result", owner.key("agents:run").mcp(a, newEra).call("example_greet", `{"name":"team"}`).text(), "Hello, team!")
}

func TestConsoleConnectsAPersonsOwnAccountAtOIDCProvider(t *testing.T) {
	t.Parallel()
	owner, provider := shared(t).organization(t), peers.OIDCProvider(t)
	b := shared(t).browser(t, provider.AuthURL).become(owner)
	b.open("/mcp-servers/catalog", 200)
	b.press("Add a service", 200)
	b.fill("Key", "directory")
	b.fill("Name", "Directory")
	b.fill("Server URL", provider.URL)
	b.press("Add the service", 200)
	a := owner.draft(spec())
	b.open("/agents/"+a.ID+"/draft", 200)
	b.press("Add a server", 200)
	b.press("Directory", 200)
	b.press("Use each person's own", 200)
	b.sees("Each person's own account: directory")
	b.publishDraft(1)
	b.sees("Connect yours")

	member := owner.member("member")
	client := member.asPerson().mcp(a, oldEra)
	missing := decode[struct {
		Accounts []struct{ URL string } `json:"missing_accounts"`
	}](t, client.call("sluice_connect_account", `{}`).StructuredContent)
	consent := func(button, answer, outcome string) {
		b.leave(button, "Username")
		b.fill("Username", "the-member")
		b.fill("Password", "any")
		b.leave("Sign in", "Allow access")
		b.leave(answer, outcome)
	}
	b.become(member).open(missing.Accounts[0].URL, 200)
	consent("Connect", "Deny", "Access was denied at the provider.")
	b.sees("Needs authorization")
	consent("Authorize", "Allow", signedIn)

	equal(t, "the result", client.call("directory_whoami", `{}`).text(), "the-member")
	b.press("Open the connection", 200)
	b.sees(member.Email, "whoami", "Support")
}

func TestConsoleAsksForAClientWhereNoneIsRegisteredAndWorksUnderLocalhost(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.organization(t).protectedScene(oauthserver.Options{NoRegistration: true})
	b := (&instance{URL: strings.Replace(sluice.URL, "127.0.0.1", "localhost", 1)}).browser(t, sluice.URL, s.provider.URL).become(s.owner)

	b.open("/mcp-servers/new", 200)
	b.fill("Server URL", s.server.URL+kb.Tab)
	b.awaits("only with a client that you make")
	b.fill("Name", "notes")
	b.press("Connect", 400)
	b.marks("client_id")
	s.provider.AddClient("by-hand", "its-secret", b.text("#callback-url"))
	b.fill("Client ID", "by-hand")
	b.fill("Client secret", "its-secret")
	b.leave("Connect", signedIn)

	c := as[list[connection]](s.owner.get(organization), 200).Items[0]
	s.provider.RevokeGrants()
	s.owner.check(c)
	b.open("/mcp-servers?authorize="+c.ID, 200)
	b.leave("Authorize", signedIn)
}

func TestConsoleStoresAClientAndTellsAPersonsAccountsApart(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	s.provider.Change(func(o *oauthserver.Options) { o.NoRegistration = true })
	s.provider.AddClient("stored", "marker-stored-secret")
	b := shared(t).browser(t, s.provider.URL).become(s.owner)
	b.open("/mcp-servers/catalog?q=wiki", 200)
	b.press("Configure", 200)
	b.fill("Client ID", "stored")
	b.fill("Client secret", "marker-stored-secret")
	b.press("Save the client", 200)
	lacks(t, b.source(), "marker-stored-secret")

	b.press("Connect", 200)
	b.leave("Connect", signedIn)
	b.open("/mcp-servers?connect=wiki", 200)
	b.press("Connect", 400)
	b.marks("label")
	b.fill("Label", "Archive")
	b.leave("Connect", signedIn)
	b.press("Make main", 200)
	b.sees("Archive\nwiki\nMain")

	b.open("/mcp-servers/catalog/wiki", 200)
	b.confirm("Delete the client", "Delete the client", "ends every sign-in")
	b.open("/mcp-servers/you", 200)
	equal(t, "the accounts that need authorization", strings.Count(b.text("main"), "Needs authorization"), 2)
}

func TestConsoleSharesAnAgentWithAGroupThatHoldsAServiceAccount(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	outsider := s.owner.member("member")
	b := shared(t).browser(t).become(s.owner)
	b.open("/members", 200)
	b.press("New service account", 200)
	b.fill("Name", "Nightly")
	b.press("Create", 200)
	b.fill("Name", "Reports")
	lacks(t, b.text("main form"), "approvals:decide")
	b.press("Create the key", 200)
	bot := shared(t).nobody(t).with("Authorization", "Bearer "+b.text("#key"))

	b.press("Members", 200)
	b.press("Groups", 200)
	b.press("New group", 200)
	b.fill("Name", "Bots")
	perform(b, "type a name", chromedp.SendKeys(b.find("input", "Type to find someone"), "night"))
	lacks(t, b.text(".checklist"), outsider.Email)
	b.click("Nightly Service account")
	b.press("Save", 200)
	b.open("/agents/"+s.agent.ID, 200)
	b.press("Who can use it", 200)
	b.click("Some people")
	b.click("Bots")
	b.press("Save", 200)

	bot.submit(s.agent, "notes_read", `{}`).want(200)
	outsider.submit(s.agent, "notes_read", `{}`).refused(404)
}
