package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

const (
	importedToken = "the-token-in-a-variable"
	importedKey   = "the-key-that-is-typed"
	stdioSecret   = "the-secret-of-a-program"
)

// clientFile has a server of each kind, and is saved as an editor on Windows would.
func clientFile(t testing.TB) string {
	bearer := mcpserver.New(t, mcpserver.Options{Token: importedToken})
	keyed := mcpserver.New(t, mcpserver.Options{Headers: map[string]string{"X-Api-Key": importedKey}})
	protected := oauthserver.New(t, oauthserver.Options{}).Protect(t, mcpserver.Options{})
	return "\uFEFF" + strings.ReplaceAll(`{
  // Work
  "mcpServers": {
    "Team Notes": {"command": "npx", "args": ["-y", "mcp-remote", "`+bearer.URL+`", "--header", "Authorization:${AUTH}"], "env": {"AUTH": "Bearer ${env:NOTES}"}},
    "shop": {"type": "http", "url": "`+keyed.URL+`", "headers": {"X-Api-Key": "${input:shop-key}"},},
    "wiki": {"serverUrl": "`+protected.URL+`"},
    "files\u001b[2J": {"command": "npx", "args": ["server-files", "--key", "`+stdioSecret+`"], "env": {"KEY": "`+stdioSecret+`"}},
  },
}`, "\n", "\r\n")
}

func (c *client) statuses() (all []string) {
	for _, made := range c.connections() {
		all = append(all, made.Name+" "+made.AuthType+" "+made.LastStatus)
	}
	return all
}

func TestImportConnectsAClientsRemoteServersAndNamesTheRest(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.connect("shop", mcpserver.New(t, mcpserver.Options{}).URL)
	file, term := saved(t, "mcp.json", clientFile(t)), owner.terminal("mcp:manage").with("NOTES="+importedToken)
	owner.changesNothing(func() {
		contains(t, term.run(0, "import", file, "--dry-run"), "+ Team Notes: would be connected as team-notes")
	})

	printed := term.run(0, "import", file)
	contains(t, printed, "+ Team Notes: connected as team-notes", "- shop: skipped", "Set the variable SLUICE_INPUT_SHOP_KEY", "It needs a sign-in",
		`- files\u{001B}[2J: skipped`, "speaks stdio", "supergateway --stdio")
	term = term.with("SLUICE_INPUT_SHOP_KEY=" + importedKey)
	printed += term.run(0, "import", file)
	contains(t, printed, "= Team Notes: connected already", "token and headers were not stored", "+ shop: connected as shop-2")
	lacks(t, printed, importedToken, importedKey, stdioSecret, "\x1b")
	equal(t, "the connections", owner.statuses(), []string{"shop none ok", "shop-2 headers ok", "team-notes bearer ok", "wiki none needs_authorization"})
	owner.changesNothing(func() { term.run(0, "import", file) })

	mixed := `{"servers": {"bad": {"url": "no address"}, "good": {"url": "` + mcpserver.New(t, mcpserver.Options{}).URL + `"}}}`
	contains(t, term.run(1, "import", saved(t, "mcp.json", mixed)), "! bad: failed", "+ good: connected")
}

func TestTheServerFillsNoPlaceholderFromItsOwnEnvironment(t *testing.T) {
	t.Parallel()
	owner, server := shared(t).organization(t), mcpserver.New(t, mcpserver.Options{})
	file := `{"servers": {"a": {"url": "` + server.URL + `", "headers": {"X-One": "${SLUICE_LISTEN}", "X-Two": "${env:PATH}"}}}}`
	contains(t, owner.post(organization+"/import", object{"file": file}).want(200).Body, `"outcome":"skipped"`, "${SLUICE_LISTEN} has no value", "${env:PATH} has no value")
	equal(t, "the connections to the server", server.Connections(), 0)
	owner.post(organization+"/import", object{"file": "{\n  oops"}).invalid("file", "line 2")
}

func TestConsoleImportsAPastedOrAnUploadedFile(t *testing.T) {
	t.Parallel()
	owner, file := shared(t).organization(t), clientFile(t)
	b := shared(t).browser(t).become(owner)
	b.open("/mcp-servers", 200)
	b.press("Import", 200)
	b.fill("Or paste it", `{"token": "`+stdioSecret+`" oops}`)
	b.press("Import servers", 400)
	b.marks("file")
	lacks(t, b.source(), stdioSecret)

	evaluate[string](b, `document.getElementById("file").value = `+encode(file))
	b.click("Only show what would happen")
	b.press("Import servers", 200)
	b.sees("Would be connected", "${env:NOTES} has no value")
	equal(t, "the connections after a dry run", len(owner.connections()), 0)

	b.press("Import another file", 200)
	perform(b, "choose the file", chromedp.SetUploadFiles(b.find("label", "File")+".control", []string{saved(t, "mcp.json", file)}))
	b.fill("Values for its placeholders", "NOTES="+importedToken+"\nshop-key = "+importedKey)
	b.press("Import servers", 200)
	b.sees("team-notes", "filesU+001B[2J", "speaks stdio", "supergateway")
	equal(t, "the connections", owner.statuses(), []string{"shop headers ok", "team-notes bearer ok", "wiki none needs_authorization"})
	lacks(t, b.source()+shared(t).log.String()+owner.get("/audit-events").Body, importedToken, importedKey, stdioSecret)
}
