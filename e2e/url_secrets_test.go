package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/modelserver"
	"sluice/internal/testkit/oauthserver"
)

const (
	// pathKey is short, so that nothing about its form gives it away.
	pathKey  = "mK7qX2z"
	queryKey = "marker-query-90be"
	// keyedPath is what follows the host in a URL with both keys, and maskedPath is how Sluice masks that.
	keyedPath  = "/" + pathKey + "/mcp?api_key=" + queryKey
	maskedPath = "/***/mcp?api_key=***"
)

// forwarding passes requests to the origin of one of the test's servers, without a prefix of their path.
func forwarding(t testing.TB, prefix, server string) http.Handler {
	target, err := url.Parse(server)
	must(t, err)
	target.Path = ""
	return http.StripPrefix(prefix, &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: connections})
}

// behindKey returns an origin at which a server answers only below pathKey.
func behindKey(t testing.TB, server string) (origin string) {
	front := httptest.NewServer(forwarding(t, "/"+pathKey, server))
	t.Cleanup(front.Close)
	return front.URL
}

// keyedScene is a scene whose connection the owner made with a key in its URL.
func (c *client) keyedScene(options mcpserver.Options) (s *scene, origin string) {
	c.t.Helper()
	s = c.scene("none", options)
	origin = behindKey(c.t, s.server.URL)
	s.connection = s.change(object{"url": origin + keyedPath, "auth_token": options.Token, "headers": options.Headers})
	equal(c.t, "the status behind the key", s.connection.LastStatus, "ok")
	return s, origin
}

func TestAConnectionsURLIsWholeOnlyForWhoeverEnteredItOrManagesConnections(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	author, colleague := owner.member("builder"), owner.member("builder")
	origin := behindKey(t, mcpserver.New(t, mcpserver.Options{}).URL)
	made := author.connect("zap", origin+keyedPath)
	urlFor := func(c *client) string { return c.connection(organization, made.ID).URL }

	equal(t, "the URL for its author", urlFor(author), origin+keyedPath)
	equal(t, "the URL for the owner", urlFor(owner), origin+keyedPath)
	equal(t, "the URL for a colleague", urlFor(colleague), origin+maskedPath)
	equal(t, "the URL for a key without connections:manage", urlFor(owner.key("mcp:manage")), origin+maskedPath)
	for _, path := range []string{organization, "/mcp-catalog?state=connected"} {
		body := colleague.get(path).want(200).Body
		contains(t, body, origin+maskedPath)
		lacks(t, body, pathKey, queryKey)
	}
	draft := colleague.draft(spec(bind(made, "writes")))
	page := "/mcp-servers/" + made.ID
	for _, path := range []string{"/mcp-servers", page, page + "/settings", "/agents/" + draft.ID + "/draft?service=&like=" + made.ID} {
		lacks(t, colleague.send("GET", path, nil).want(200).Body, pathKey, queryKey)
	}

	owner.patch(organization+"/"+made.ID, object{"url": origin + keyedPath + "&team=7"}).want(200)
	equal(t, "the URL that the owner entered, for the connection's author", urlFor(author), origin+maskedPath+"&team=***")
}

func TestAMaskedURLThatIsSentBackChangesNothing(t *testing.T) {
	t.Parallel()
	s, origin := shared(t).organization(t).keyedScene(mcpserver.Options{Token: "the-token"})
	builder, path := s.owner.member("builder"), organization+"/"+s.connection.ID
	elsewhere := mcpserver.New(t, mcpserver.Options{})

	saved := as[connection](builder.patch(path, object{"url": origin + maskedPath, "label": "Renamed"}), 200)
	equal(t, "the reply", []string{saved.URL, saved.Label, saved.AuthType}, []string{origin + maskedPath, "Renamed", "bearer"})
	edited := strings.TrimSuffix(elsewhere.URL, "/mcp") + maskedPath
	builder.patch(path, object{"url": edited}).invalid("url", "whole URL")
	builder.post(organization, object{"name": "copy", "url": origin + maskedPath}).invalid("url", "whole URL")
	equal(t, "the requests that the other server got", elsewhere.Count(), 0)

	b := shared(t).browser(t).become(builder)
	b.open("/mcp-servers/"+s.connection.ID, 200)
	b.sees("hides a part that may be a key")
	b.open("/mcp-servers/"+s.connection.ID+"/settings", 200)
	b.press("Save", 200)

	equal(t, "the stored URL", s.owner.connection(organization, s.connection.ID).URL, origin+keyedPath)
	s.bot.await(as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200), "succeeded")
}

func TestMembersConnectToAServiceWithoutReadingItsURL(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	viewer, member := owner.member("viewer"), owner.member("member")
	origin := behindKey(t, mcpserver.New(t, mcpserver.Options{}).URL)
	owner.post("/mcp-catalog", object{"key": "zap", "name": "Zap", "url": origin + keyedPath, "auth": "none"}).want(201)
	owner.put("/mcp-catalog/gitlab/oauth-client", object{"client_id": "stored", "url": origin + keyedPath + "2"}).want(200)

	for _, path := range []string{"/mcp-catalog", "/mcp-catalog/zap", "/mcp-catalog/gitlab"} {
		body := viewer.get(path).want(200).Body
		contains(t, body, origin+maskedPath)
		lacks(t, body, pathKey, queryKey)
		contains(t, owner.get(path).want(200).Body, origin+keyedPath)
	}
	forAModel := owner.key("agents:view", "connections:manage").platform().call("search_mcp_servers", `{"q":"zap"}`).text()
	contains(t, forAModel, origin, "https://mcp.zapier.com/api/mcp/mcp")
	lacks(t, forAModel, pathKey, queryKey)

	// The form sends back the URL that it was filled with.
	for label, given := range map[string]string{"Default": "", "Sent back": origin + maskedPath} {
		account := as[connection](member.post(mine, object{"catalog_key": "zap", "label": label, "url": given}), 201)
		equal(t, "the account "+label, []string{account.LastStatus, account.URL}, []string{"ok", origin + maskedPath})
	}
	for _, path := range []string{"/api/v1" + mine, "/api/v1/me/export", "/api/v1/mcp-catalog?state=connected", "/mcp-servers/new?service=zap"} {
		lacks(t, member.send("GET", path, nil).want(200).Body, pathKey, queryKey)
	}

	kept := as[link](owner.patch("/mcp-catalog/zap", object{"url": origin + maskedPath}), 200)
	equal(t, "the service's URL after its masked one was sent back", kept.URL, origin+keyedPath)
	owner.patch("/mcp-catalog/zap", object{"url": origin + "/***"}).invalid("url", "whole URL")

	owner.connect("by-url", origin+keyedPath)
	connected := as[list[struct{ Key string }]](viewer.get("/mcp-catalog?state=connected"), 200).Items
	equal(t, "the entries at the connection's URL", connected, []struct{ Key string }{{"zap"}})
}

func TestASignInDoesNotRevealAHiddenPath(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	builder := s.owner.member("builder")
	// The server takes either a sign-in or a key in its path.
	keyed := strings.TrimSuffix(s.server.URL, "/mcp") + "/mcp/" + pathKey
	made := s.owner.connect("zap", keyed, object{"is_enabled": false})
	s.owner.post("/mcp-catalog", object{"key": "zap", "name": "Zap", "url": keyed, "auth": "none"}).want(201)

	builder.post(organization+"/oauth/start", object{"connection_id": made.ID}).refused(403, "hidden part")
	builder.post(mine+"/oauth/start", object{"catalog_key": "zap"}).refused(403, "hidden part")

	s.owner.startSignIn(organization, object{"connection_id": made.ID})
	s.owner.patch("/mcp-catalog/zap", object{"auth": "oauth"}).want(200)
	builder.startSignIn(mine, object{"catalog_key": "zap"})
}

func TestAServiceMarkedForOAuthKeepsAPathThatLetsAnyoneIn(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	member := s.owner.member("member")
	// The server offers a sign-in, and needs none below the key.
	routes := http.NewServeMux()
	routes.Handle("/"+pathKey+"/", forwarding(t, "/"+pathKey, mcpserver.New(t, mcpserver.Options{}).URL))
	front := httptest.NewServer(routes)
	t.Cleanup(front.Close)
	routes.HandleFunc("/.well-known/oauth-protected-resource/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, encode(object{"resource": front.URL + "/" + pathKey + "/mcp", "authorization_servers": []string{s.provider.URL}}))
	})
	s.owner.post("/mcp-catalog", object{"key": "zap", "name": "Zap", "url": front.URL + "/" + pathKey + "/mcp", "auth": "oauth"}).want(201)

	contains(t, s.owner.post(mine+"/oauth/start", object{"catalog_key": "zap"}).want(200).Body, pathKey)
	member.post(mine+"/oauth/start", object{"catalog_key": "zap"}).refused(403, "hidden part")
}

func TestAServersErrorQuotesNoSecretToItsCaller(t *testing.T) {
	t.Parallel()
	const token, header = "marker-token-6c1d", "marker-header-27aa"
	const quote = "Cannot POST " + keyedPath + " with " + token + " and " + header
	const redacted = "Cannot POST /[secret]/mcp?api_key=[secret] with [secret] and [secret]"
	s, _ := shared(t).organization(t).keyedScene(mcpserver.Options{Transport: mcpserver.Streamable, Token: token, Headers: map[string]string{"X-Api-Key": header}})
	s.owner.republish(s.agent, spec(bind(s.connection, "none", withEverything))).want(200)
	member := s.owner.member("member").key("agents:view", "agents:run")

	for name, fail := range map[string]func(*mcpserver.Call){
		"a JSON-RPC error": func(c *mcpserver.Call) { c.Error(-32000, quote) },
		"a failed result":  func(c *mcpserver.Call) { c.Fail(quote) },
		"a failed task":    func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { task.Fail(-32603, quote) }) },
		"a task's result":  func(c *mcpserver.Call) { c.StartTask(func(task *mcpserver.Task) { task.Complete(quote, true) }) },
	} {
		t.Log("the server answers with", name)
		s.server.OnCall(fail)
		overMCP := member.mcp(s.agent, oldEra).lastReply("notes_write", encode(object{"text": name})).Body
		started := decode[call](t, member.with("Idempotency-Key", name).submit(s.agent, "notes_write", `{}`).Body)
		stored := member.get("/calls/" + member.ended(started).ID).want(200).Body
		contains(t, overMCP, redacted)
		contains(t, stored, redacted)
		lacks(t, overMCP+stored, pathKey, queryKey, token, header)
	}

	requests := map[string]object{
		"tools/call": toolCall("notes_read", `{}`), "prompts/get": {"name": "notes_greet"}, "resources/read": {"uri": "sluice://notes/file:///plan"},
	}
	s.server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) bool {
			if requests[r.Method] == nil {
				return false
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusBadRequest)
			_, _ = io.WriteString(w, r.Response(`"error":`+encode(object{"code": -32602, "message": quote, "data": quote})))
			return true
		}
	})
	for method, params := range requests {
		said := member.mcp(s.agent, oldEra).request(method, params).Body
		contains(t, said, redacted)
		lacks(t, said, pathKey, queryKey, token, header)
	}
}

func TestAModelsErrorQuotesNoPartOfItsURL(t *testing.T) {
	t.Parallel()
	const key = "open_sesame"
	owner := shared(t).organization(t)
	provider := modelserver.New(t, "", func(modelserver.Request) modelserver.Reply {
		return modelserver.Reply{Status: http.StatusForbidden, Code: key, Message: "No access to /" + key}
	})
	front := httptest.NewServer(forwarding(t, "/"+key, provider.URL))
	t.Cleanup(front.Close)
	model := as[link](owner.post("/models", object{"name": "Gateway", "provider": "openai", "model": "m", "base_url": front.URL + "/" + key + "/v1"}), 201)

	said := owner.post("/models/"+model.ID+"/test", nil).want(200).Body
	contains(t, said, "denied access")
	lacks(t, said, key)
}

func TestAKeyInAURLIsNowhereInTheClear(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_LOG_LEVEL=debug")
	s, origin := sluice.administrator(t).keyedScene(mcpserver.Options{})
	owner, base := s.owner, origin+"/"+pathKey
	owner.post(mine, object{"name": "mine", "url": origin + keyedPath}).want(201)
	owner.post("/mcp-catalog", object{"key": "zap", "name": "Zap", "url": origin + keyedPath, "auth": "oauth"}).want(201)
	owner.put("/mcp-catalog/zap/oauth-client", object{"client_id": "stored"}).want(200)
	owner.put("/research/sources/openstreetmap", object{"base_url": base}).want(200)
	model := as[link](owner.post("/models", object{"name": "Gateway", "provider": "openai", "model": "m", "base_url": base}), 201)
	owner.post("/models/"+model.ID+"/test", nil).want(200)
	s.server.Change(func(o *mcpserver.Options) {
		o.Token = "wanted"
		o.Challenge = `Bearer resource_metadata="` + origin + "/.well-known/oauth-protected-resource/" + pathKey + `/mcp"`
	})
	contains(t, owner.check(s.connection).Error, "HTTP 401")

	sluice.keeps(t, nil, pathKey, queryKey)
}

func TestAURLCopiedToAnotherRowDoesNotOpenAndIsMendedByEnteringIt(t *testing.T) {
	t.Parallel()
	s, origin := shared(t).organization(t).keyedScene(mcpserver.Options{})
	other := s.owner.connect("other", s.server.URL)
	shared(t).query(t, "UPDATE connections SET sealed_url = (SELECT sealed_url FROM connections WHERE id = $1) WHERE id = $2", other.ID, s.connection.ID)

	contains(t, s.owner.check(s.connection).Error, "stored URL cannot be read")
	equal(t, "the URL that is shown", s.owner.connection(organization, s.connection.ID).URL, origin+maskedPath)
	equal(t, "the status after entering it", s.change(object{"url": origin + keyedPath}).LastStatus, "ok")
}

func TestExportApplyAndImportWorkWithMaskedURLs(t *testing.T) {
	t.Parallel()
	s, origin := shared(t).organization(t).keyedScene(mcpserver.Options{})
	builder := s.owner.member("builder").terminal("mcp:manage", "agents:view", "agents:edit", "agents:publish")

	file := s.owner.deployer().export()
	contains(t, file, origin+"/${SLUICE_SECRET_NOTES_PATH}/mcp?api_key=${SLUICE_SECRET_NOTES_API_KEY}")
	equal(t, "the export of someone for whom the URL is masked", builder.export(), file)

	same := builder.with("SLUICE_SECRET_NOTES_PATH="+pathKey, "SLUICE_SECRET_NOTES_API_KEY="+queryKey)
	s.owner.changesNothing(func() { contains(t, same.apply(0, file), "Nothing to change") })
	clientFile := saved(t, "mcp.json", encode(object{"mcpServers": object{
		"notes": object{"url": origin + keyedPath}, "other": object{"url": origin + keyedPath + "2"},
	}}))
	contains(t, builder.run(0, "import", "--dry-run", clientFile), "notes: connected already", "other: would be connected")

	rotated := builder.with("SLUICE_SECRET_NOTES_PATH="+pathKey, "SLUICE_SECRET_NOTES_API_KEY=rotated")
	contains(t, rotated.apply(0, file), "~ connection notes")
	equal(t, "the new URL", s.owner.connection(organization, s.connection.ID).URL, origin+"/"+pathKey+"/mcp?api_key=rotated")
}

func TestAnExportKeepsAURLThatTheCatalogPublishes(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	owner := sluice.administrator(t)
	published := behindKey(t, mcpserver.New(t, mcpserver.Options{}).URL) + "/" + pathKey + "/mcp"
	sluice.query(t, "UPDATE catalog_entries SET url = $1 WHERE key = 'notion'", published)
	owner.post(organization, object{"catalog_key": "notion"}).want(201)

	contains(t, owner.member("builder").terminal("mcp:manage", "agents:view").export(), "url: "+published)
}
