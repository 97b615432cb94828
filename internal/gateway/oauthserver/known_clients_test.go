package oauthserver_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

func TestTheAuthorizationServerPassesTheConformanceSuite(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	owner := sluice.NewOrganization(t)
	app := sluice.RegisterClient(t, "", "http://127.0.0.1/callback")
	checks := peers.RunAuthorizationConformance(t, sluice.URL, app.ClientID, func(authorizationURL string) {
		consentPage := apptest.ParseURL(t,
			app.Page(strings.TrimPrefix(authorizationURL, sluice.URL)).Want(302).Header.Get("Location"))
		callback := owner.AnswerConsent(consentPage.Query().Get("request"), object{"approved": true})
		(&apptest.Instance{URL: "http://" + callback.Host}).Anonymous(t).Page(callback.RequestURI()).Want(200)
	})
	verdicts := map[string]peers.Status{}
	for _, check := range checks {
		verdicts[check.ID] = check.Status
		if check.Status != peers.Success {
			t.Errorf("%s: %s", check.ID, check.Message)
		}
	}
	assert.Equal(t, "the checks", verdicts, map[string]peers.Status{
		"authorization-server-metadata": peers.Success, "authorization-server-metadata-cimd": peers.Success,
		"authorization-code-grant": peers.Success,
	})
}

func TestTheHabitsOfKnownClients(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	scene := sluice.NewScene(t, "writes", mcpserver.Options{})
	endpoint := scene.Agent.MCPURL
	works := func(app *apptest.OAuthClient) apptest.TokenPair {
		app.T.Helper()
		callback := scene.Owner.In(app.T).AnswerConsent(app.AskConsent(), object{"approved": true})
		if !strings.HasPrefix(callback.String(), app.RedirectURI+"?") {
			app.T.Errorf("the browser is sent to %s, want %s", callback, app.RedirectURI)
		}
		tokens := apptest.As[apptest.TokenPair](app.Exchange(callback.Query().Get("code")), 200)
		app.ListTools(scene.Agent, tokens).Want(200)
		return tokens
	}

	t.Run("Claude Code publishes no port, adds a slash and refreshes from several processes", func(t *testing.T) {
		id := apptest.MetadataDocument(t, object{
			"redirect_uris":              []string{"http://localhost/callback", "http://127.0.0.1/callback"},
			"token_endpoint_auth_method": "none",
		}, nil)
		app := sluice.KnownClient(t, id, endpoint+"/", "http://localhost:53682/callback")
		tokens := works(app)
		for _, r := range testkit.Together(4, func(int) apptest.Reply { return app.Refresh(tokens.Refresh) }) {
			app.ListTools(scene.Agent, apptest.As[apptest.TokenPair](r, 200)).Want(200)
		}
	})
	t.Run("claude.ai needs the method none", func(t *testing.T) {
		const callback = "https://claude.ai/api/mcp/auth_callback"
		assert.Contains(t, sluice.Anonymous(t).Page("/.well-known/oauth-authorization-server").Body,
			`"token_endpoint_auth_methods_supported":["none"]`)
		registered := apptest.As[object](sluice.Anonymous(t).Send("POST", "/oauth/register",
			object{"redirect_uris": []string{callback}, "token_endpoint_auth_method": "client_secret_post"}), 201)
		assert.Equal(t, "the method and the secret",
			[]any{registered["token_endpoint_auth_method"], registered["client_secret"]}, []any{"none", nil})
		works(sluice.KnownClient(t, registered["client_id"].(string), endpoint, callback))
	})
	t.Run("Codex leaves the resource out of a refresh", func(t *testing.T) {
		for _, callback := range []string{"http://127.0.0.1:1455/callback", "http://127.0.0.1:1455/callback/Xk3_9a"} {
			app := sluice.RegisterClient(t, endpoint, callback)
			app.ListTools(scene.Agent,
				apptest.As[apptest.TokenPair](app.Refresh(works(app).Refresh, apptest.Parameters{"resource": ""}),
					200)).Want(200)
		}
	})
	t.Run("some versions of Codex fail on iss", func(t *testing.T) {
		plain := sluice.StartReplica(t, "SLUICE_ROLES=api", "SLUICE_OAUTH_OMIT_ISS=true")
		assert.Contains(t, sluice.Anonymous(t).Page("/.well-known/oauth-authorization-server").Body,
			`"authorization_response_iss_parameter_supported":true`)
		assert.NotContains(t,
			plain.Anonymous(t).Page("/.well-known/oauth-authorization-server").Want(200).Body, "iss_parameter")
		callback := scene.Owner.In(t).On(plain).AnswerConsent(plain.RegisterClient(t, endpoint).AskConsent(),
			object{"approved": true}).Query()
		assert.Equal(t, "whether there is a code, and an iss", []bool{
			callback.Has("code"),
			callback.Has("iss"),
		}, []bool{true, false})
	})
	t.Run("Cursor registers three redirects at once", func(t *testing.T) {
		all := []string{
			"cursor://anysphere.cursor-mcp/oauth/callback",
			"https://www.cursor.com/agents/mcp/oauth/callback",
			"http://localhost:8787/callback",
		}
		app := sluice.RegisterClient(t, endpoint, all...)
		for _, app.RedirectURI = range all {
			works(app)
		}
		app.RedirectURI = all[0]
		allowed := scene.Owner.In(t).PostForm("/oauth/consent?request="+app.AskConsent(),
			"answer=allow&scopes=agents:run").Want(303)
		assert.Contains(t, allowed.Header.Get("Location"), all[0]+"?code=")
	})
	t.Run("VS Code takes another port and compares the resource with what it dialled", func(t *testing.T) {
		app := sluice.RegisterClient(t, endpoint, "http://127.0.0.1:33418/", "https://vscode.dev/redirect")
		for _, app.RedirectURI = range []string{"http://127.0.0.1:50123/", "https://vscode.dev/redirect"} {
			works(app)
		}
		for _, dialled := range []string{endpoint, endpoint + "/"} {
			assert.Equal(t, "the resource",
				advertised(app.Client, strings.TrimPrefix(dialled, sluice.URL)).Resource, dialled)
		}
	})
	t.Run("ChatGPT prefers private_key_jwt and asks for the root metadata", func(t *testing.T) {
		const callback = "https://chatgpt.com/connector/oauth/a1B2"
		works(sluice.KnownClient(t, apptest.MetadataDocument(t, object{
			"redirect_uris": []string{callback}, "token_endpoint_auth_method": "private_key_jwt",
			"token_endpoint_auth_methods_supported": []string{"none", "private_key_jwt"},
		}, nil), endpoint, callback))
		root := apptest.As[resourceMetadata](sluice.Anonymous(t).Page("/.well-known/oauth-protected-resource"), 200)
		assert.Equal(t, "the root metadata", root, resourceMetadata{sluice.URL + "/mcp", []string{sluice.URL}})
	})
	t.Run("a library sends its id as a Basic user name", func(t *testing.T) {
		app := sluice.RegisterClient(t, endpoint)
		code := app.Code(scene.Owner.In(t))
		request := &http.Request{Header: http.Header{}}
		request.SetBasicAuth(app.ClientID, "")
		app.Client = app.WithHeader("Authorization", request.Header.Get("Authorization"))
		app.Exchange(code, apptest.Parameters{"client_id": ""}).Want(200)
	})
}

type resourceMetadata struct {
	Resource string
	Servers  []string `json:"authorization_servers"`
}

// advertised follows an endpoint's challenge to its metadata.
func advertised(c *apptest.Client, path string) resourceMetadata {
	c.T.Helper()
	challenges, err := oauthex.ParseWWWAuthenticate(c.Send("POST", path, `{}`).Want(401).Header.Values("WWW-Authenticate"))
	assert.NoError(c.T, err)
	return apptest.As[resourceMetadata](c.Page(apptest.ParseURL(c.T, challenges[0].Params["resource_metadata"]).Path), 200)
}

func TestAnExpiredTokenIsToldSoBeforeItsScopesAreJudged(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	app := apptest.Shared(t).RegisterClient(t, s.Agent.MCPURL)
	short := app.SignIn(s.Owner, object{"scopes": []string{"accounts:use"}})
	assert.Contains(t, app.ListTools(s.Agent, short).Want(403).Header.Get("WWW-Authenticate"),
		`error="insufficient_scope"`, `scope="`+apptest.AgentScopes, "resource_metadata")
	s.Owner.ExpireAccessTokens()
	assert.Contains(t, app.ListTools(s.Agent, short).Want(401).Header.Get("WWW-Authenticate"), `error="invalid_token"`)
}

func TestEveryNameOfLoopbackWorksAndNoOtherHostIsBelieved(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	port := apptest.ParseURL(t, sluice.URL).Port()
	path := "/mcp/agents/" + s.Agent.Slug
	for _, name := range []string{"localhost", "127.0.0.1", "[::1]"} {
		origin := "http://" + name + ":" + port
		app := sluice.RegisterClient(t, origin+path)
		app.Client = app.WithHeader("Host", name+":"+port)
		assert.Equal(t, "the resource's metadata", advertised(app.Client, path),
			resourceMetadata{origin + path, []string{origin}})
		assert.Equal[any](t, "the issuer",
			apptest.As[object](app.Page("/.well-known/oauth-authorization-server"), 200)["issuer"], origin)
		callback := s.Owner.AnswerConsent(app.AskConsent(), object{"approved": true}).Query()
		assert.Equal(t, "iss", callback.Get("iss"), origin)
		app.ListTools(s.Agent, apptest.As[apptest.TokenPair](app.Exchange(callback.Get("code")), 200)).Want(200)
	}
	for _, host := range []string{"elsewhere.example:" + port, "localhost:1"} {
		for _, document := range []string{"oauth-authorization-server", "oauth-protected-resource" + path} {
			assert.NotContains(t,
				sluice.Anonymous(t).WithHeader("Host", host).Page("/.well-known/"+document).Want(200).Body, host)
		}
	}
}

func TestAMetadataDocumentIsCheckedAndKeptAsLongAsItSays(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	good := object{"redirect_uris": []string{apptest.LoopbackCallback}}
	client := func(id string) *apptest.OAuthClient { return sluice.KnownClient(t, id, "", apptest.LoopbackCallback) }
	for caching, want := range map[string]int32{"public, max-age=300": 1, "max-age=300, no-store": 2, "": 2} {
		var fetches atomic.Int32
		app := client(apptest.MetadataDocument(t, good, func(w http.ResponseWriter) {
			fetches.Add(1)
			w.Header().Set("Cache-Control", caching)
		}))
		app.AskConsent()
		assert.Contains(t, sluice.Administrator(t).Get("/oauth/consents/"+app.AskConsent()).Body,
			`"client_host":"`+apptest.ParseURL(t, app.ClientID).Host)
		assert.Equal(t, "the fetches with "+caching, fetches.Load(), want)
	}
	elsewhere := apptest.MetadataDocument(t, good, func(http.ResponseWriter) { t.Error("a redirect was followed") })
	for id, problem := range map[string]string{
		apptest.MetadataDocument(t, apptest.Merge(good, object{"client_id": elsewhere}),
			nil): "own URL",
		apptest.MetadataDocument(t,
			apptest.Merge(good, object{"token_endpoint_auth_method": "private_key_jwt"}), nil): "method none",
		apptest.MetadataDocument(t, apptest.Merge(good, object{"padding": strings.Repeat("x", 1<<20)}),
			nil): "could not be read",
		apptest.MetadataDocument(t, object{"redirect_uris": []string{"https://client.example/"}},
			nil): "did not register",
		apptest.MetadataDocument(t, good, func(w http.ResponseWriter) {
			w.Header().Set("Location", elsewhere)
			w.WriteHeader(http.StatusFound)
		}): "could not be read",
	} {
		assert.Contains(t, client(id).Authorize().Want(400).Body, problem)
	}
}
