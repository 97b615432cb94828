package commands

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

func TestSearchRanksAndFiltersOneList(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	described := func(title, description string) object { return object{"title": title, "description": description} }
	s.Mirror(t,
		apptest.RegistryRecord("org.a/one", described("Other", "Mentions zebra, and org.e/five.")),
		apptest.RegistryRecord("org.b/two", described("Sweden Zebra Payments", "Invoices and payments.")),
		apptest.RegistryRecord("org.c/three", described("Zebra Pay", "Up to 100% off.")),
		apptest.RegistryRecord("org.d/four", described("ZEBRA", `Reads snake_case and C:\logs.`)),
		apptest.RegistryRecord("org.e/five", described("Linear", "Not the one that you know.")),
		apptest.RegistryRecord("org.f/zebra", described("Stripes", "SQL databases.")))
	admin := s.Administrator(t)
	for query, want := range map[string][]string{
		"q=+zebra+":                     {"org.d/four", "org.c/three", "org.b/two", "org.a/one", "org.f/zebra"},
		"q=org.e/five":                  {"org.e/five", "org.a/one"},
		"q=%25":                         {"org.c/three"},
		"q=_&source=registry":           {"org.d/four"},
		"q=%5C":                         {"org.d/four"},
		"q=zebra&category=business":     {"org.b/two"},
		"category=data&source=registry": {"org.f/zebra"},
		"q=zebra&auth=oauth":            nil,
		"state=connected":               nil,
		"q='%3B--":                      nil,
	} {
		assert.Equal(t, query, admin.CatalogKeys(query), want)
	}
	assert.Equal(t, "the first two for Linear", admin.CatalogKeys("q=Linear")[:2], []string{"linear", "org.e/five"})
	for _, item := range admin.SearchCatalog("auth=token").Items {
		assert.Equal(t, "the sign-in of "+item.Key, item.Auth, "token")
	}
	assert.Contains(t, admin.Get("/mcp-catalog?page=2000000000").Want(200).Body, `"items":[]`)
	admin.Get("/mcp-catalog?page=0").Invalid("page")
	admin.Get("/mcp-catalog?q=%00").Invalid("q")
}

func TestAMirroredServerIsConnectedWithWhatItDeclares(t *testing.T) {
	t.Parallel()
	const key = "com.example/team-wiki-mcp"
	server := mcpserver.New(t, mcpserver.Options{Token: "marker-token", Headers: map[string]string{"X-Region": "eu"}})
	host := strings.TrimSuffix(strings.TrimPrefix(apptest.OverTLS(t, server.URL), "https://"), "/mcp")
	s := apptest.Start(t, "SLUICE_CA_FILE="+testkit.CertificateFile(t))
	s.Mirror(t, apptest.RegistryRecord(key, object{"remotes": apptest.Remotes("https://{host}/mcp?team={team}", object{"headers": []object{
		{"name": "Authorization", "value": "Bearer {api_key}", "isRequired": true},
		{"name": "X-Region", "default": "eu"},
		{"name": "X-Trace"},
		{"name": "accept", "value": "text/plain"},
	}})}))
	owner := s.Administrator(t)
	var inputs []string
	for _, input := range owner.CatalogEntry(key).Inputs {
		inputs = append(inputs, input.Name+">"+input.Header)
	}
	assert.Equal(t, "the inputs", inputs,
		[]string{"host>", "team>", "api_key>Authorization", "X-Region>X-Region", "X-Trace>X-Trace"})

	connect := func(prefix string, variables object) apptest.Reply {
		return owner.Post(prefix, object{"catalog_key": key, "variables": variables})
	}
	connect(apptest.OrganizationConnections, object{"host": host}).Invalid("variables.team")
	connect(apptest.OrganizationConnections, object{"host": host + "/elsewhere#", "team": "a"}).Invalid("variables.host")
	connect(apptest.OrganizationConnections, object{"host": host, "team": "a", "colour": "red"}).Invalid("variables", "colour")
	given := object{"host": host, "team": "R&D #1", "api_key": "Bearer marker-token\n"}
	c := apptest.As[apptest.Connection](connect(apptest.OrganizationConnections, given), 201)
	assert.Equal(t, "the connection", []string{c.Name, c.LastStatus, c.URL},
		[]string{"team-wiki", "ok", "https://" + host + "/mcp?team=R%26D%20%231"})
	assert.NotContains(t, s.Dump(t), "marker-token", apptest.Hex("marker-token"))

	connect(apptest.PersonalConnections, given).Want(201)
	owner.NewKey("agents:run", "accounts:use").MCP(owner.Publish(object{"account": "personal", "catalog_key": key}),
		apptest.OldEra).WantTools("team_wiki_read", "team_wiki_write")

	owner.Connect("by-url", server.URL)
	assert.Equal(t, "what is connected", owner.CatalogKeys("state=connected"), []string{key, ""})
	s.Mirror(t, apptest.RegistryRecord("com.example/other", nil))
	assert.Equal(t, "what is connected once the registry has dropped it",
		slices.Contains(owner.CatalogKeys("state=connected"), key), true)
	assert.Equal(t, "what another organization has connected", s.NewOrganization(t).CatalogKeys("state=connected"), nil)
}

func TestTheCatalogCheckNamesEachOutcome(t *testing.T) {
	t.Parallel()
	open, token := mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{Token: "secret"})
	signIn := oauthserver.New(t, oauthserver.Options{}).Protect(t, mcpserver.Options{})
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) }))
	defer page.Close()
	gone := mcpserver.New(t, mcpserver.Options{})
	gone.Stop()
	s := apptest.Start(t, "SLUICE_CA_FILE="+testkit.CertificateFile(t))
	admin, openURL := s.Administrator(t), apptest.OverTLS(t, open.URL)
	at := func(name, address string) []byte {
		return apptest.RegistryRecord("com.example/"+name, object{"remotes": apptest.Remotes(address)})
	}
	s.Mirror(t, at("open", openURL), at("open-again", openURL+"/"), at("token", apptest.OverTLS(t, token.URL)), at("broken", apptest.OverTLS(t, page.URL)),
		at("gone", strings.Replace(gone.URL, "http:", "https:", 1)), at("refused", strings.Replace(s.URL, "http:", "https:", 1)),
		at("templated", "https://{team}.mcp.invalid/"))
	// No real server is contacted: four curated entries are kept, and point at the test's own.
	s.Query(t, "DELETE FROM catalog_entries WHERE source = 'curated' AND key <> ALL ('{notion,linear,sentry,github}')")
	for key, address := range map[string]string{"notion": signIn.URL, "linear": token.URL, "sentry": gone.URL, "github": ""} {
		s.Query(t, "UPDATE catalog_entries SET url = $2, auth = 'oauth' WHERE key = $1", key, address)
	}
	admin.Get("/mcp-catalog-check").Refused(404)
	assert.Equal(t, "the requests before a check", open.Count(), 0)

	report := filepath.Join(t.TempDir(), "report.md")
	assert.Contains(t, s.RunCommand(t, 0, "catalog", "check", "--report", report), "9 of 9 servers checked")
	written, err := os.ReadFile(report)
	assert.NoError(t, err)
	assert.Contains(t, string(written), "| `com.example/open` | registry |  | open | yes | 2 | 1 |",
		"| `github` | curated | oauth | not checked |", "It has the address of com.example/open.")
	for key, want := range map[string]string{
		"notion": "sign_in passed", "linear": "token", "sentry": "unreachable", "com.example/open": "open passed",
		"com.example/token":      "token passed",
		"com.example/open-again": "duplicate", "com.example/broken": "broken", "com.example/gone": "unreachable",
		"com.example/refused": "refused",
	} {
		check := admin.CatalogEntry(key).Check
		assert.Equal(t, "the card of "+key, check.Outcome+map[bool]string{true: " passed"}[check.Passed], want)
	}
	assert.Equal(t, "what is still offered", slices.Sorted(slices.Values(admin.CatalogKeys(""))),
		[]string{"com.example/open", "com.example/templated", "com.example/token", "github", "linear", "notion", "sentry"})
	assert.Equal(t, "mirrored servers that want a token", admin.CatalogKeys("auth=token"), []string{"com.example/token"})
	for _, request := range slices.Concat(open.Requests(), token.Requests(), signIn.Requests()) {
		assert.Equal(t, "a credential, or a call",
			request.HTTP.Header.Get("Authorization") != "" || request.Method == "tools/call", false)
	}

	gone.Restart()
	check := apptest.As[struct{ ID string }](admin.Post("/mcp-catalog-check", object{"source": "curated"}), 202)
	apptest.AwaitWorkflow(t, "catalog-check/"+check.ID, "plain")
	testkit.Eventually(t, "the card to change", func() bool { return admin.CatalogEntry("sentry").Check.Outcome == "open" })
	assert.Equal(t, "a mirrored card after a check of the curated",
		admin.CatalogEntry("com.example/gone").Check.Outcome, "unreachable")

	s.Mirror(t, at("open-again", openURL+"/"))
	assert.Equal(t, "the mirror once a duplicate is alone", admin.CatalogKeys("source=registry"), []string{"com.example/open-again"})
}
