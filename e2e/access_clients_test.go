package e2e

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// allowClient takes a browser that is not signed in from an authorization URL to the client's callback.
func (b *browser) allowClient(authorizationURL string, person *client, sees ...string) {
	b.t.Helper()
	b.open(authorizationURL, 200)
	b.signIn(person.Email, password, 200)
	b.sees(sees...)
	b.press("Allow", 200)
	b.sees("You can close this page.")
}

func (b *browser) disconnectClient(name string) {
	b.t.Helper()
	b.open("/mcp-clients", 200)
	b.confirm("Disconnect", "Disconnect the client", name)
	b.sees("Client disconnected.", "No client has signed in")
}

func TestTheTypeScriptClientSignsInRefreshesAndIsDisconnected(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	origin, callbacks := callbackServer(t)
	b := shared(t).browser(t, origin)
	sdk, authorizationURL := peers.TypeScriptSignIn(t, s.agent.MCPURL, origin+"/callback")
	b.allowClient(authorizationURL, s.owner, "Connect TypeScript SDK to Sluice?", "The agent Support", "Acme", strings.TrimPrefix(origin, "http://"), "a program on this computer")
	must(t, sdk.Finish(receive(t, "the callback", callbacks).Get("code")))

	_, err := sdk.CallTool("notes_write", `{"n":1}`)
	must(t, err)
	s.owner.expireAccessTokens()
	_, err = sdk.CallTool("notes_write", `{"n":2}`)
	must(t, err)
	if pairs := s.owner.issuedPairs(); pairs < 2 {
		t.Errorf("the client has had %d pairs of tokens, so it has not refreshed", pairs)
	}

	b.disconnectClient("TypeScript SDK")
	_, err = sdk.CallTool("notes_write", `{"n":3}`)
	if refusal, ok := errors.AsType[*peers.Error](err); !ok || refusal.Code != 401 {
		t.Errorf("after the disconnect, want the client to ask for a sign-in, got %v", err)
	}
	s.effects(`{"n":1}`, `{"n":2}`)
}

func TestTheGoClientSignsInRefreshesAndIsDisconnected(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	origin, callbacks := callbackServer(t)
	b, web := shared(t).browser(t, origin), &http.Client{Transport: shared(t).nobody(t)}
	opened := make(chan string, 10)
	var stale atomic.Bool
	handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		Client: web,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{ClientName: "Go SDK", RedirectURIs: []string{origin + "/callback"}},
		},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			if stale.Load() {
				return nil, errors.New("nobody signs in again")
			}
			opened <- args.URL
			select {
			case query := <-callbacks:
				return &auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		},
		// This client refreshes by its own clock, so the test moves that.
		NewTokenSource: func(ctx context.Context, config *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			expired := *token
			expired.Expiry = time.Now()
			return &ageingTokens{&stale, oauth2.StaticTokenSource(token), config.TokenSource(ctx, &expired)}, nil
		},
	})
	must(t, err)
	var session *mcp.ClientSession
	connected := make(chan error, 1)
	go func() {
		var err error
		transport := &mcp.StreamableClientTransport{Endpoint: s.agent.MCPURL, HTTPClient: web, OAuthHandler: handler}
		session, err = mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, nil).Connect(t.Context(), transport, nil)
		connected <- err
	}()
	b.allowClient(receive(t, "the authorization URL", opened), s.owner, "Connect Go SDK to Sluice?")
	must(t, receive(t, "the connection", connected))
	defer session.Close()
	write := func(n int) error {
		_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "notes_write", Arguments: object{"n": n}})
		return err
	}

	must(t, write(1))
	s.owner.expireAccessTokens()
	stale.Store(true)
	must(t, write(2))
	equal(t, "the pairs of tokens", s.owner.issuedPairs(), 2)

	b.disconnectClient("Go SDK")
	if err := write(3); err == nil || !strings.Contains(err.Error(), "nobody signs in again") {
		t.Errorf("after the disconnect, want the client to ask for a sign-in, got %v", err)
	}
	s.effects(`{"n":1}`, `{"n":2}`)
}

type ageingTokens struct {
	stale         *atomic.Bool
	before, after oauth2.TokenSource
}

func (a *ageingTokens) Token() (*oauth2.Token, error) {
	if a.stale.Load() {
		return a.after.Token()
	}
	return a.before.Token()
}

func TestTheAuthorizationServerPassesTheConformanceSuite(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	owner, app := sluice.organization(t), sluice.application(t, "", "http://127.0.0.1/callback")
	checks := peers.RunAuthorizationConformance(t, sluice.URL, app.clientID, func(authorizationURL string) {
		consentPage := parseURL(t, app.page(strings.TrimPrefix(authorizationURL, sluice.URL)).want(302).Header.Get("Location"))
		callback := owner.answerClient(consentPage.Query().Get("request"), object{"approved": true})
		(&instance{URL: "http://" + callback.Host}).nobody(t).page(callback.RequestURI()).want(200)
	})
	verdicts := map[string]peers.Status{}
	for _, check := range checks {
		if verdicts[check.ID] = check.Status; check.Status != peers.Success {
			t.Errorf("%s: %s", check.ID, check.Message)
		}
	}
	equal(t, "the checks", verdicts, map[string]peers.Status{
		"authorization-server-metadata": peers.Success, "authorization-server-metadata-cimd": peers.Success, "authorization-code-grant": peers.Success,
	})
}

func TestTheHabitsOfKnownClients(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	scene := sluice.scene(t, "writes", mcpserver.Options{})
	endpoint := scene.agent.MCPURL
	works := func(app *application) tokenPair {
		app.t.Helper()
		callback := scene.owner.in(app.t).answerClient(app.ask(), object{"approved": true})
		if !strings.HasPrefix(callback.String(), app.redirectURI+"?") {
			app.t.Errorf("the browser is sent to %s, want %s", callback, app.redirectURI)
		}
		tokens := as[tokenPair](app.exchange(callback.Query().Get("code")), 200)
		app.lists(scene.agent, tokens).want(200)
		return tokens
	}

	t.Run("Claude Code publishes no port, adds a slash and refreshes from several processes", func(t *testing.T) {
		id := metadataDocument(t, object{"redirect_uris": []string{"http://localhost/callback", "http://127.0.0.1/callback"}, "token_endpoint_auth_method": "none"}, nil)
		app := sluice.knownAs(t, id, endpoint+"/", "http://localhost:53682/callback")
		tokens := works(app)
		for _, r := range together(4, func(int) reply { return app.refresh(tokens.Refresh) }) {
			app.lists(scene.agent, as[tokenPair](r, 200)).want(200)
		}
	})
	t.Run("claude.ai needs the method none", func(t *testing.T) {
		const callback = "https://claude.ai/api/mcp/auth_callback"
		contains(t, sluice.nobody(t).page("/.well-known/oauth-authorization-server").Body, `"token_endpoint_auth_methods_supported":["none"]`)
		registered := as[object](sluice.nobody(t).send("POST", "/oauth/register", object{"redirect_uris": []string{callback}, "token_endpoint_auth_method": "client_secret_post"}), 201)
		equal(t, "the method and the secret", []any{registered["token_endpoint_auth_method"], registered["client_secret"]}, []any{"none", nil})
		works(sluice.knownAs(t, registered["client_id"].(string), endpoint, callback))
	})
	t.Run("Codex leaves the resource out of a refresh", func(t *testing.T) {
		for _, callback := range []string{"http://127.0.0.1:1455/callback", "http://127.0.0.1:1455/callback/Xk3_9a"} {
			app := sluice.application(t, endpoint, callback)
			app.lists(scene.agent, as[tokenPair](app.refresh(works(app).Refresh, parameters{"resource": ""}), 200)).want(200)
		}
	})
	t.Run("some versions of Codex fail on iss", func(t *testing.T) {
		plain := sluice.replica(t, "SLUICE_ROLES=api", "SLUICE_OAUTH_OMIT_ISS=true")
		contains(t, sluice.nobody(t).page("/.well-known/oauth-authorization-server").Body, `"authorization_response_iss_parameter_supported":true`)
		lacks(t, plain.nobody(t).page("/.well-known/oauth-authorization-server").want(200).Body, "iss_parameter")
		callback := scene.owner.in(t).on(plain).answerClient(plain.application(t, endpoint).ask(), object{"approved": true}).Query()
		equal(t, "whether there is a code, and an iss", []bool{callback.Has("code"), callback.Has("iss")}, []bool{true, false})
	})
	t.Run("Cursor registers three redirects at once", func(t *testing.T) {
		all := []string{"cursor://anysphere.cursor-mcp/oauth/callback", "https://www.cursor.com/agents/mcp/oauth/callback", "http://localhost:8787/callback"}
		app := sluice.application(t, endpoint, all...)
		for _, app.redirectURI = range all {
			works(app)
		}
		app.redirectURI = all[0]
		allowed := scene.owner.in(t).form("/oauth/consent?request="+app.ask(), "answer=allow&scopes=agents:run").want(303)
		contains(t, allowed.Header.Get("Location"), all[0]+"?code=")
	})
	t.Run("VS Code takes another port and compares the resource with what it dialled", func(t *testing.T) {
		app := sluice.application(t, endpoint, "http://127.0.0.1:33418/", "https://vscode.dev/redirect")
		for _, app.redirectURI = range []string{"http://127.0.0.1:50123/", "https://vscode.dev/redirect"} {
			works(app)
		}
		for _, dialled := range []string{endpoint, endpoint + "/"} {
			equal(t, "the resource", advertised(app.client, strings.TrimPrefix(dialled, sluice.URL)).Resource, dialled)
		}
	})
	t.Run("ChatGPT prefers private_key_jwt and asks for the root metadata", func(t *testing.T) {
		const callback = "https://chatgpt.com/connector/oauth/a1B2"
		works(sluice.knownAs(t, metadataDocument(t, object{
			"redirect_uris": []string{callback}, "token_endpoint_auth_method": "private_key_jwt", "token_endpoint_auth_methods_supported": []string{"none", "private_key_jwt"},
		}, nil), endpoint, callback))
		root := as[resourceMetadata](sluice.nobody(t).page("/.well-known/oauth-protected-resource"), 200)
		equal(t, "the root metadata", root, resourceMetadata{sluice.URL + "/mcp", []string{sluice.URL}})
	})
	t.Run("a library sends its id as a Basic user name", func(t *testing.T) {
		app := sluice.application(t, endpoint)
		code := app.code(scene.owner.in(t))
		request := &http.Request{Header: http.Header{}}
		request.SetBasicAuth(app.clientID, "")
		app.client = app.with("Authorization", request.Header.Get("Authorization"))
		app.exchange(code, parameters{"client_id": ""}).want(200)
	})
}

type resourceMetadata struct {
	Resource string
	Servers  []string `json:"authorization_servers"`
}

// advertised follows an endpoint's challenge to its metadata.
func advertised(c *client, path string) resourceMetadata {
	c.t.Helper()
	challenges, err := oauthex.ParseWWWAuthenticate(c.send("POST", path, `{}`).want(401).Header.Values("WWW-Authenticate"))
	must(c.t, err)
	return as[resourceMetadata](c.page(parseURL(c.t, challenges[0].Params["resource_metadata"]).Path), 200)
}

func TestAnExpiredTokenIsToldSoBeforeItsScopesAreJudged(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	app := shared(t).application(t, s.agent.MCPURL)
	short := app.signIn(s.owner, object{"scopes": []string{"accounts:use"}})
	contains(t, app.lists(s.agent, short).want(403).Header.Get("WWW-Authenticate"), `error="insufficient_scope"`, `scope="`+agentScopes, "resource_metadata")
	s.owner.expireAccessTokens()
	contains(t, app.lists(s.agent, short).want(401).Header.Get("WWW-Authenticate"), `error="invalid_token"`)
}

func TestEveryNameOfLoopbackWorksAndNoOtherHostIsBelieved(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s, port := sluice.scene(t, "writes", mcpserver.Options{}), parseURL(t, sluice.URL).Port()
	path := "/mcp/agents/" + s.agent.Slug
	for _, name := range []string{"localhost", "127.0.0.1", "[::1]"} {
		origin := "http://" + name + ":" + port
		app := sluice.application(t, origin+path)
		app.client = app.with("Host", name+":"+port)
		equal(t, "the resource's metadata", advertised(app.client, path), resourceMetadata{origin + path, []string{origin}})
		equal[any](t, "the issuer", as[object](app.page("/.well-known/oauth-authorization-server"), 200)["issuer"], origin)
		callback := s.owner.answerClient(app.ask(), object{"approved": true}).Query()
		equal(t, "iss", callback.Get("iss"), origin)
		app.lists(s.agent, as[tokenPair](app.exchange(callback.Get("code")), 200)).want(200)
	}
	for _, host := range []string{"elsewhere.example:" + port, "localhost:1"} {
		for _, document := range []string{"oauth-authorization-server", "oauth-protected-resource" + path} {
			lacks(t, sluice.nobody(t).with("Host", host).page("/.well-known/"+document).want(200).Body, host)
		}
	}
}

func TestAMetadataDocumentIsCheckedAndKeptAsLongAsItSays(t *testing.T) {
	t.Parallel()
	sluice, good := shared(t), object{"redirect_uris": []string{loopbackCallback}}
	client := func(id string) *application { return sluice.knownAs(t, id, "", loopbackCallback) }
	for caching, want := range map[string]int32{"public, max-age=300": 1, "max-age=300, no-store": 2, "": 2} {
		var fetches atomic.Int32
		app := client(metadataDocument(t, good, func(w http.ResponseWriter) {
			fetches.Add(1)
			w.Header().Set("Cache-Control", caching)
		}))
		app.ask()
		contains(t, sluice.administrator(t).get("/oauth/consents/"+app.ask()).Body, `"client_host":"`+parseURL(t, app.clientID).Host)
		equal(t, "the fetches with "+caching, fetches.Load(), want)
	}
	elsewhere := metadataDocument(t, good, func(http.ResponseWriter) { t.Error("a redirect was followed") })
	for id, problem := range map[string]string{
		metadataDocument(t, merge(good, object{"client_id": elsewhere}), nil):                          "own URL",
		metadataDocument(t, merge(good, object{"token_endpoint_auth_method": "private_key_jwt"}), nil): "method none",
		metadataDocument(t, merge(good, object{"padding": strings.Repeat("x", 1<<20)}), nil):           "could not be read",
		metadataDocument(t, object{"redirect_uris": []string{"https://client.example/"}}, nil):         "did not register",
		metadataDocument(t, good, func(w http.ResponseWriter) {
			w.Header().Set("Location", elsewhere)
			w.WriteHeader(http.StatusFound)
		}): "could not be read",
	} {
		contains(t, client(id).authorize().want(400).Body, problem)
	}
}

func TestConsoleAsksForConsentAndListsClientsOnAPhone(t *testing.T) {
	t.Parallel()
	markup := `<img class=injected src=x>` + strings.Repeat("W", 50)
	s := wikiScene(t, "none")
	other := shared(t).organization(t)
	other.patch("/organization", object{"name": "Other"}).want(200)
	other.join(s.owner, "member")
	origin, callbacks := callbackServer(t)
	app := shared(t).knownAs(t, metadataDocument(t, object{"client_name": markup, "redirect_uris": []string{origin + "/callback"}}, nil), s.agent.MCPURL, origin+"/callback")
	b := shared(t).browser(t, origin).become(s.owner)
	perform(b, "narrow the window", chromedp.EmulateViewport(390, 844))
	fits := func() {
		t.Helper()
		b.sees(markup)
		equal(t, "elements injected, or too wide, on "+b.path(), evaluate[int](b, `document.querySelectorAll(".injected").length +
			[...document.querySelectorAll("html, .card")].filter((e) => e.scrollWidth > e.clientWidth).length`), 0)
	}
	scopeOfCallback := func() string {
		return as[tokenPair](app.exchange(receive(t, "the callback", callbacks).Get("code")), 200).Scope
	}

	b.open(app.authorizePath(), 200)
	fits()
	b.sees(parseURL(t, app.clientID).Host, "your own wiki account")
	equal(t, "where Connect leads", evaluate[string](b, string(b.find("a", "Connect"))+`.getAttribute("href")`), "/mcp-servers?connect=wiki")
	b.press("Deny", 200)
	equal(t, "the denial", receive(t, "the callback", callbacks).Get("error"), "access_denied")

	s.owner.signInAs("first", s.provider, mine, wiki)
	b.open(app.authorizePath(), 200)
	lacks(t, b.text("body"), "your own wiki account")
	for scope := range strings.FieldsSeq(agentScopes) {
		b.click(scope)
	}
	b.press("Allow", 400)
	b.marks("scopes")
	b.click("agents:run")
	b.click("accounts:use")
	b.press("Allow", 200)
	tokens := as[tokenPair](app.exchange(receive(t, "the callback", callbacks).Get("code")), 200)
	equal(t, "the narrowed scopes", tokens.Scope, "agents:run accounts:use")
	equal(t, "a read's error", app.bearing(tokens).mcp(s.agent, newEra).call("wiki_read", `{}`).IsError, false)
	equal(t, "the account", s.lastCaller(), "first")

	app.resource = shared(t).URL + "/mcp"
	b.open(app.authorizePath(), 200)
	b.choose("Organization", "Other · Member")
	b.press("Allow", 200)
	equal(t, "the scopes in the other organization", scopeOfCallback(), "accounts:use agents:run agents:view collections:view context:view members:view projects:view skills:view")

	b.open("/mcp-clients", 200)
	fits()
	b.sees(`claude mcp add --transport http sluice "` + shared(t).URL + `/mcp"`)
	b.choose("Endpoint", s.agent.Name)
	b.press("Show", 200)
	for _, name := range []string{"Codex", "Claude Desktop", "ChatGPT", "Cursor", "VS Code"} {
		b.click(name)
	}
	fits()
	b.photograph()
	for _, code := range evaluate[[]string](b, `[...document.querySelectorAll("#connect pre")].map((e) => e.textContent)`) {
		if contains(t, code, s.agent.MCPURL); strings.HasPrefix(code, "{") {
			decode[object](t, code)
		}
	}
	stranger := shared(t).nobody(t).page("/oauth/consent?request=x").want(303)
	equal(t, "where a stranger is sent", stranger.Header.Get("Location"), "/sign-in?next="+url.QueryEscape("/oauth/consent?request=x"))
	s.owner.page("/oauth/consent?request=" + app.ask()).guarded().want(200)
}
