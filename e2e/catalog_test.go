package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// overTLS puts a server on HTTPS, as a mirrored one must be, under the certificate of certificateFile.
func overTLS(t testing.TB, address string) string {
	target, err := url.Parse(address)
	must(t, err)
	front := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: target.Scheme, Host: target.Host}))
	t.Cleanup(func() {
		front.CloseClientConnections()
		front.Close()
	})
	return front.URL + target.Path
}

func TestSearchRanksAndFiltersOneList(t *testing.T) {
	t.Parallel()
	s := start(t)
	described := func(title, description string) object { return object{"title": title, "description": description} }
	s.mirror(t,
		record("org.a/one", described("Other", "Mentions zebra, and org.e/five.")),
		record("org.b/two", described("Sweden Zebra Payments", "Invoices and payments.")),
		record("org.c/three", described("Zebra Pay", "Up to 100% off.")),
		record("org.d/four", described("ZEBRA", `Reads snake_case and C:\logs.`)),
		record("org.e/five", described("Linear", "Not the one that you know.")),
		record("org.f/zebra", described("Stripes", "SQL databases.")))
	admin := s.administrator(t)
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
		equal(t, query, admin.keys(query), want)
	}
	equal(t, "the first two for Linear", admin.keys("q=Linear")[:2], []string{"linear", "org.e/five"})
	for _, item := range admin.search("auth=token").Items {
		equal(t, "the sign-in of "+item.Key, item.Auth, "token")
	}
	contains(t, admin.get("/mcp-catalog?page=2000000000").want(200).Body, `"items":[]`)
	admin.get("/mcp-catalog?page=0").invalid("page")
	admin.get("/mcp-catalog?q=%00").invalid("q")
}

func TestAMirroredServerIsConnectedWithWhatItDeclares(t *testing.T) {
	t.Parallel()
	const key = "com.example/team-wiki-mcp"
	server := mcpserver.New(t, mcpserver.Options{Token: "marker-token", Headers: map[string]string{"X-Region": "eu"}})
	host := strings.TrimSuffix(strings.TrimPrefix(overTLS(t, server.URL), "https://"), "/mcp")
	s := start(t, "SLUICE_CA_FILE="+certificateFile(t))
	s.mirror(t, record(key, object{"remotes": remotes("https://{host}/mcp?team={team}", object{"headers": []object{
		{"name": "Authorization", "value": "Bearer {api_key}", "isRequired": true},
		{"name": "X-Region", "default": "eu"},
		{"name": "X-Trace"},
		{"name": "accept", "value": "text/plain"},
	}})}))
	owner := s.administrator(t)
	var inputs []string
	for _, input := range owner.entry(key).Inputs {
		inputs = append(inputs, input.Name+">"+input.Header)
	}
	equal(t, "the inputs", inputs, []string{"host>", "team>", "api_key>Authorization", "X-Region>X-Region", "X-Trace>X-Trace"})

	connect := func(prefix string, variables object) reply {
		return owner.post(prefix, object{"catalog_key": key, "variables": variables})
	}
	connect(organization, object{"host": host}).invalid("variables.team")
	connect(organization, object{"host": host + "/elsewhere#", "team": "a"}).invalid("variables.host")
	connect(organization, object{"host": host, "team": "a", "colour": "red"}).invalid("variables", "colour")
	given := object{"host": host, "team": "R&D #1", "api_key": "Bearer marker-token\n"}
	c := as[connection](connect(organization, given), 201)
	equal(t, "the connection", []string{c.Name, c.LastStatus, c.URL}, []string{"team-wiki", "ok", "https://" + host + "/mcp?team=R%26D%20%231"})
	lacks(t, s.dump(t), "marker-token", hexOf("marker-token"))

	connect(mine, given).want(201)
	owner.key("agents:run", "accounts:use").mcp(owner.publish(object{"account": "personal", "catalog_key": key}), oldEra).serves("team_wiki_read", "team_wiki_write")

	owner.connect("by-url", server.URL)
	equal(t, "what is connected", owner.keys("state=connected"), []string{key, ""})
	s.mirror(t, record("com.example/other", nil))
	equal(t, "what is connected once the registry has dropped it", slices.Contains(owner.keys("state=connected"), key), true)
	equal(t, "what another organization has connected", s.organization(t).keys("state=connected"), nil)
}

func TestTheCatalogCheckNamesEachOutcome(t *testing.T) {
	t.Parallel()
	open, token := mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{Token: "secret"})
	signIn := oauthserver.New(t, oauthserver.Options{}).Protect(t, mcpserver.Options{})
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) }))
	defer page.Close()
	gone := mcpserver.New(t, mcpserver.Options{})
	gone.Stop()
	s := start(t, "SLUICE_CA_FILE="+certificateFile(t))
	admin, openURL := s.administrator(t), overTLS(t, open.URL)
	at := func(name, address string) []byte {
		return record("com.example/"+name, object{"remotes": remotes(address)})
	}
	s.mirror(t, at("open", openURL), at("open-again", openURL+"/"), at("token", overTLS(t, token.URL)), at("broken", overTLS(t, page.URL)),
		at("gone", strings.Replace(gone.URL, "http:", "https:", 1)), at("refused", strings.Replace(s.URL, "http:", "https:", 1)),
		at("templated", "https://{team}.mcp.invalid/"))
	// No real server is contacted: four curated entries are kept, and point at the test's own.
	s.query(t, "DELETE FROM catalog_entries WHERE source = 'curated' AND key <> ALL ('{notion,linear,sentry,github}')")
	for key, address := range map[string]string{"notion": signIn.URL, "linear": token.URL, "sentry": gone.URL, "github": ""} {
		s.query(t, "UPDATE catalog_entries SET url = $2, auth = 'oauth' WHERE key = $1", key, address)
	}
	admin.get("/mcp-catalog-check").refused(404)
	equal(t, "the requests before a check", open.Count(), 0)

	report := filepath.Join(t.TempDir(), "report.md")
	contains(t, s.command(t, 0, "catalog", "check", "--report", report), "9 of 9 servers checked")
	written, err := os.ReadFile(report)
	must(t, err)
	contains(t, string(written), "| `com.example/open` | registry |  | open | yes | 2 | 1 |", "| `github` | curated | oauth | not checked |", "It has the address of com.example/open.")
	for key, want := range map[string]string{
		"notion": "sign_in passed", "linear": "token", "sentry": "unreachable", "com.example/open": "open passed", "com.example/token": "token passed",
		"com.example/open-again": "duplicate", "com.example/broken": "broken", "com.example/gone": "unreachable", "com.example/refused": "refused",
	} {
		check := admin.entry(key).Check
		equal(t, "the card of "+key, check.Outcome+map[bool]string{true: " passed"}[check.Passed], want)
	}
	equal(t, "what is still offered", slices.Sorted(slices.Values(admin.keys(""))),
		[]string{"com.example/open", "com.example/templated", "com.example/token", "github", "linear", "notion", "sentry"})
	equal(t, "mirrored servers that want a token", admin.keys("auth=token"), []string{"com.example/token"})
	for _, request := range slices.Concat(open.Requests(), token.Requests(), signIn.Requests()) {
		equal(t, "a credential, or a call", request.HTTP.Header.Get("Authorization") != "" || request.Method == "tools/call", false)
	}

	gone.Restart()
	check := as[struct{ ID string }](admin.post("/mcp-catalog-check", object{"source": "curated"}), 202)
	finished(t, "catalog-check/"+check.ID, "plain")
	testkit.Eventually(t, "the card to change", func() bool { return admin.entry("sentry").Check.Outcome == "open" })
	equal(t, "a mirrored card after a check of the curated", admin.entry("com.example/gone").Check.Outcome, "unreachable")

	s.mirror(t, at("open-again", openURL+"/"))
	equal(t, "the mirror once a duplicate is alone", admin.keys("source=registry"), []string{"com.example/open-again"})
}
