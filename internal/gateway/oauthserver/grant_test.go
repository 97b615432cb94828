package oauthserver_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// signedInScene is a scene whose owner has signed in to an application, for the agent's endpoint.
func signedInScene(t *testing.T, sluice *apptest.Instance) (*apptest.Scene, *apptest.OAuthClient, apptest.TokenPair) {
	t.Helper()
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	app := sluice.RegisterClient(t, s.Agent.MCPURL)
	return s, app, app.SignIn(s.Owner)
}

func TestAStrangerIsToldWhereToSignInAndNotWhichAgentsExist(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	nobody := sluice.Anonymous(t)
	for _, slug := range []string{s.Agent.Slug, "no-such-agent"} {
		path := "/mcp/agents/" + slug
		challenge := `Bearer realm="sluice", resource_metadata="` + sluice.URL + `/.well-known/oauth-protected-resource` + path + `", scope="` + apptest.AgentScopes + `"`
		assert.Equal(t, "the challenge",
			nobody.Send("POST", path, `{}`).Want(401).Header.Get("WWW-Authenticate"), challenge)
		for _, wrong := range []string{"sluice_wrong", "sluice_at_wrong", "eyJ"} {
			refused := nobody.WithHeader("Authorization", "Bearer "+wrong).Send("POST", path, `{}`).Want(401)
			assert.Equal(t, "the challenge to "+wrong, refused.Header.Get("WWW-Authenticate"),
				challenge+`, error="invalid_token"`)
		}
		assert.Equal(t, "the resource's metadata", apptest.As[object](nobody.Page("/.well-known/oauth-protected-resource"+path), 200), object{
			"resource": sluice.URL + path, "resource_name": "Sluice", "authorization_servers": []any{sluice.URL},
			"scopes_supported": []any{
				"agents:view",
				"agents:run",
				"accounts:use",
			}, "bearer_methods_supported": []any{"header"},
		})
		request := sluice.RegisterClient(t, sluice.URL+path).AskConsent()
		sluice.NewOrganization(t).Get("/oauth/consents/"+request).Refused(404, "no agent at "+path)
	}
	nobody.Page("/.well-known/oauth-protected-resource/api/v1").Want(404)
	assert.NotContains(t, nobody.Get("/me").Want(401).Header.Get("WWW-Authenticate"), "resource_metadata")
}

func TestAGrantActsForItsMemberWithinItsScopesAndTheirRole(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	person := s.Owner.NewMember("member")
	app := apptest.Shared(t).RegisterClient(t, s.Agent.MCPURL)
	callback := person.AnswerConsent(app.AskConsent(), object{"approved": true}).Query()
	assert.Equal(t, "the state and the issuer", []string{callback.Get("state"), callback.Get("iss")},
		[]string{"some state&more", apptest.Shared(t).URL})
	assert.Equal(t, "the clients before the exchange", len(person.ConnectedClients()), 0)
	exchanged := app.Exchange(callback.Get("code"))
	tokens := apptest.As[apptest.TokenPair](exchanged, 200)
	assert.Equal(t, "the reply", []any{tokens.Type, tokens.ExpiresIn, tokens.Scope, exchanged.Header.Get("Cache-Control")},
		[]any{"Bearer", 3600, apptest.AgentScopes, "no-store"})
	assert.Equal(t, "a read's error",
		app.WithToken(tokens).MCP(s.Agent, apptest.OldEra).Call("notes_read", `{}`).IsError, false)

	narrow := app.SignIn(person, object{"scopes": []string{"agents:view"}})
	assert.Contains(t, app.WithToken(narrow).MCP(s.Agent, apptest.NewEra).Call("notes_read", `{}`).Text(), "agents:run")
	s.Owner.Patch("/members/"+person.ID, object{"role": "viewer"}).Want(200)
	assert.Contains(t, app.WithToken(tokens).MCP(s.Agent, apptest.NewEra).Call("notes_read", `{}`).Text(), "agents:run")
	asViewer := app.SignIn(person)
	s.Owner.Patch("/members/"+person.ID, object{"role": "member"}).Want(200)
	assert.Equal(t, "the scopes after a promotion",
		apptest.As[apptest.TokenPair](app.Refresh(asViewer.Refresh), 200).Scope, "agents:view")
}

func TestAPersonNarrowsAndNeverWidensWhatWasAsked(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	owner := sluice.NewOrganization(t)
	other := sluice.NewOrganization(t)
	other.AddMember(owner, "viewer")
	app := sluice.RegisterClient(t, sluice.URL+"/mcp")
	all := app.SignIn(owner).Scope
	assert.Contains(t, all, "agents:publish", "members:manage", "accounts:use")
	assert.NotContains(t, all, "approvals:decide", "api_keys:create")
	assert.Equal(t, "the scopes elsewhere", app.SignIn(owner, object{"organization_id": other.OrganizationID}).Scope,
		"agents:view collections:view context:view members:view projects:view skills:view")
	assert.Equal(t, "the clients there", len(other.ConnectedClients()), 1)
	assert.Contains(t, other.Get("/audit-events").Body, "allowed Desk helper at 127.0.0.1:49152 for /mcp")

	request := app.AskConsent(apptest.Parameters{"scope": "agents:view offline_access approvals:decide"})
	for _, scopes := range [][]string{{"agents:view", "agents:run"}, {"approvals:decide"}, {}} {
		owner.Post("/oauth/consents/"+request, object{"approved": true, "scopes": scopes}).Invalid("scopes")
	}
	owner.Post("/oauth/consents/"+request,
		object{"approved": true, "organization_id": sluice.NewOrganization(t).OrganizationID}).Refused(404)
	code := owner.AnswerConsent(request, object{"approved": true}).Query().Get("code")
	assert.Equal(t, "the scopes", apptest.As[apptest.TokenPair](app.Exchange(code), 200).Scope, "agents:view")
	owner.Post("/oauth/consents/"+request, object{"approved": true}).Refused(404, "has been answered")

	denied := owner.AnswerConsent(app.AskConsent(), object{"approved": false}).Query()
	assert.Equal(t, "a denial", []string{denied.Get("error"), denied.Get("code"), denied.Get("iss"), denied.Get("state")},
		[]string{"access_denied", "", sluice.URL, "some state&more"})
}

func TestAnAgentsEndpointIsGrantedInItsOwnOrganizationToItsAudience(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	outsider := apptest.Shared(t).NewOrganization(t)
	app := apptest.Shared(t).RegisterClient(t, s.Agent.MCPURL)
	s.Owner.AddMember(outsider, "member")
	outsider.Post("/oauth/consents/"+app.AskConsent(),
		object{"approved": true, "organization_id": outsider.OrganizationID}).Refused(404)
	tokens := app.SignIn(outsider)
	app.ListTools(s.Agent, tokens).Want(200)

	s.Owner.Put("/agents/"+s.Agent.ID+"/sharing", object{"everyone": false}).Want(200)
	app.ListTools(s.Agent, tokens).Want(404)
	outsider.Post("/oauth/consents/"+app.AskConsent(), object{"approved": true}).Refused(404)
}

func TestATokenIsGoodOnlyForItsEndpoint(t *testing.T) {
	t.Parallel()
	s, app, tokens := signedInScene(t, apptest.Shared(t))
	other := s.Owner.Publish(apptest.Bind(s.Connection, "writes"))
	assert.Contains(t, app.ListTools(other, tokens).Want(401).Header.Get("WWW-Authenticate"), "invalid_token", other.Slug)
	app.ListTools(s.Agent, apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp").SignIn(s.Owner)).Want(401)
	for _, path := range []string{"/me", "/agents/" + s.Agent.ID + "/tools", "/approvals", "/mcp-clients"} {
		app.WithToken(tokens).Get(path).Refused(401, "MCP endpoint")
	}
	app.WithToken(tokens).Page("/agents").Want(401)
	app.ListTools(s.Agent, apptest.TokenPair{Access: tokens.Refresh}).Want(401)
	app.Refresh(tokens.Access).OAuthError(400, "invalid_grant")
	app.Refresh(tokens.Refresh, apptest.Parameters{"resource": other.MCPURL}).OAuthError(400, "invalid_target")
	app.Exchange(app.Code(s.Owner), apptest.Parameters{"resource": other.MCPURL}).OAuthError(400, "invalid_target")
	app.Refresh(tokens.Refresh).Want(200)
}

func TestAFaultyRequestGoesBackOnlyToALoopbackRedirectThatIsRegistered(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	app := sluice.RegisterClient(t, sluice.URL+"/mcp", apptest.LoopbackCallback+"?own=1", "https://client.example/callback")
	for _, faulty := range []struct {
		change apptest.Parameters
		code   string
	}{
		{apptest.Parameters{"code_challenge": ""}, "invalid_request"},
		{apptest.Parameters{"code_challenge_method": ""}, "invalid_request"},
		{apptest.Parameters{"code_challenge_method": "plain"}, "invalid_request"},
		{apptest.Parameters{"response_type": "token"}, "unsupported_response_type"},
		{apptest.Parameters{"scope": "approvals:decide"}, "invalid_scope"},
		{apptest.Parameters{"resource": "https://elsewhere.example/mcp"}, "invalid_target"},
		{apptest.Parameters{"resource": sluice.URL + "/api/v1"}, "invalid_target"},
	} {
		back := apptest.ParseURL(t, app.Authorize(faulty.change).Want(302).Header.Get("Location")).Query()
		assert.Equal(t, "the redirect", []string{back.Get("error"), back.Get("iss"), back.Get("state"), back.Get("own")},
			[]string{faulty.code, sluice.URL, "some state&more", "1"})
		assert.Contains(t, app.Authorize(faulty.change,
			apptest.Parameters{"redirect_uri": "https://client.example/callback"}).HasPageHeaders().Want(400).Body, faulty.code)
	}
	for _, change := range []apptest.Parameters{
		{"client_id": "unknown"},
		{"client_id": ""},
		{"client_id": "\xff"},
		{"state": "\x00"},
		{"state": strings.Repeat("s", 5000)},
		{"redirect_uri": ""},
		{"redirect_uri": "https://client.example/other"},
		{"redirect_uri": "https://client.example:8443/callback"},
	} {
		assert.Equal(t, "where the browser is sent",
			app.Authorize(change).HasPageHeaders().Want(400).Header.Get("Location"), "")
	}
	app.Page(app.AuthorizePath() + "&redirect_uri=" + url.QueryEscape("https://client.example/callback")).Want(400)
}

func TestRegistrationRefusesWhatCouldNotSignInSafely(t *testing.T) {
	t.Parallel()
	nobody := apptest.Shared(t).Anonymous(t)
	for _, uris := range [][]string{
		{},
		{"http://client.example/callback"},
		{apptest.LoopbackCallback, "javascript://x/%0aalert(1)"},
	} {
		nobody.Send("POST", "/oauth/register", object{"redirect_uris": uris}).OAuthError(400, "invalid_redirect_uri")
	}
	for _, body := range []any{
		"",
		"[]",
		`{"redirect_uris":"x"}`,
		object{"redirect_uris": []string{apptest.LoopbackCallback}, "grant_types": []string{"client_credentials"}},
	} {
		nobody.Send("POST", "/oauth/register", body).OAuthError(400, "invalid_client_metadata")
	}
	registered := apptest.As[object](nobody.Send("POST", "/oauth/register",
		object{
			"redirect_uris": []string{apptest.LoopbackCallback},
			"client_name":   " A\x00\nname\u202e",
			"unknown":       1,
		}), 201)
	assert.Equal[any](t, "the name", registered["client_name"], "A name")
}

func TestACodeWorksOnceForItsOwnClientAndItsReuseEndsTheGrant(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	app := apptest.Shared(t).RegisterClient(t, s.Agent.MCPURL)
	code := app.Code(s.Owner)
	wrongVerifier := apptest.Parameters{"code_verifier": strings.Repeat("v", 43)}
	for _, change := range []apptest.Parameters{
		wrongVerifier,
		{"client_id": apptest.Shared(t).RegisterClient(t, "").ClientID},
		{"redirect_uri": "http://127.0.0.1:49153/callback"},
		{"code": "wrong"},
	} {
		app.Exchange(code, change).OAuthError(400, "invalid_grant")
	}
	app.Exchange(code, apptest.Parameters{"code_verifier": ""}).OAuthError(400, "invalid_request")
	app.Exchange(code, apptest.Parameters{"grant_type": "password"}).OAuthError(400, "unsupported_grant_type")
	tokens := apptest.As[apptest.TokenPair](app.Exchange(code), 200)

	app.Exchange(code, wrongVerifier).OAuthError(400, "invalid_grant")
	app.ListTools(s.Agent, tokens).Want(200)
	app.Exchange(code).OAuthError(400, "invalid_grant")
	app.ListTools(s.Agent, tokens).Want(401)
	app.Refresh(tokens.Refresh).OAuthError(400, "invalid_grant")
	assert.Contains(t, s.Owner.Get("/audit-events").Body, "end_reused_grant", "its code was used twice")

	code = app.Code(s.Owner)
	var succeeded int
	for _, r := range testkit.Together(6, func(int) apptest.Reply { return app.Exchange(code) }) {
		if r.Status == 200 {
			succeeded++
		}
	}
	assert.Equal(t, "the exchanges that succeeded at once", succeeded, 1)

	code = app.Code(s.Owner)
	apptest.Shared(t).Query(t,
		"UPDATE client_grants SET expires_at = expires_at - interval '2 minutes' WHERE user_id = $1", s.Owner.ID)
	app.Exchange(code).OAuthError(400, "invalid_grant")
}

func TestARefreshTokenServesTwoProcessesWithinTheGraceAndEndsTheGrantAfterIt(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	app := apptest.Shared(t).RegisterClient(t, s.Agent.MCPURL)
	apps := []*apptest.OAuthClient{app, onInstance(app, apptest.SharedReplica(t))}
	age := func(by string) {
		apptest.Shared(t).Query(t,
			"UPDATE client_tokens SET rotated_at = rotated_at - $2::interval WHERE grant_id IN (SELECT id FROM client_grants WHERE user_id = $1)", s.Owner.ID, by)
	}
	var tokens apptest.TokenPair
	var replies []apptest.Reply
	// Of the grace's 30 seconds, the test skips 16.
	testkit.InTime(t, 14*time.Second, func() {
		for _, earlier := range s.Owner.ConnectedClients() {
			s.Owner.Delete("/mcp-clients/" + earlier.ID).Want(204)
		}
		tokens = app.SignIn(s.Owner)
		replies = testkit.Together(6, func(i int) apptest.Reply { return apps[i%2].Refresh(tokens.Refresh) })
		age("16 seconds")
		replies = append(replies, app.Refresh(tokens.Refresh))
	})
	var siblings []apptest.TokenPair
	for _, r := range replies {
		siblings = append(siblings, apptest.As[apptest.TokenPair](r, 200))
	}
	age("16 seconds")
	for i, sibling := range siblings {
		apps[i%2].ListTools(s.Agent, sibling).Want(200)
		siblings[i] = apptest.As[apptest.TokenPair](apps[i%2].Refresh(sibling.Refresh), 200)
		apps[1].ListTools(s.Agent, siblings[i]).Want(200)
	}
	assert.Equal(t, "the number of grants", len(s.Owner.ConnectedClients()), 1)

	// Its last use was 16 seconds ago, and its first 32.
	app.Refresh(tokens.Refresh).OAuthError(400, "invalid_grant")
	for _, sibling := range siblings {
		app.ListTools(s.Agent, sibling).Want(401)
		endsEverywhere(apps[1], s.Agent, sibling)
		app.Refresh(sibling.Refresh).OAuthError(400, "invalid_grant")
	}
}

func TestAHeldCallBelongsToTheGrantAndNotToOneToken(t *testing.T) {
	t.Parallel()
	s, app, tokens := signedInScene(t, apptest.Shared(t))
	held := app.WithToken(tokens).MCP(s.Agent, apptest.NewEra).Hold("notes_write", `{"n":1}`)
	assert.Contains(t, s.Owner.Get("/approvals/"+held.ID).Body,
		"Desk helper (MCP client of "+s.Owner.Email+")", `"caller_kind":"oauth"`)
	s.Owner.ExpireAccessTokens()
	s.Owner.Approve(held)
	s.Owner.AwaitCall(held, "succeeded")
	refreshed := app.WithToken(apptest.As[apptest.TokenPair](app.Refresh(tokens.Refresh), 200)).MCP(s.Agent, apptest.NewEra)
	assert.Equal(t, "the call for the next token", refreshed.Wait(held).Meta.Call.Status, "succeeded")

	orphan := refreshed.Hold("notes_write", `{"n":2}`)
	s.Owner.Delete("/mcp-clients/" + s.Owner.ConnectedClients()[0].ID).Want(204)
	// The decision finds the call either still waiting or cancelled already.
	s.Owner.Post("/approvals/"+orphan.ID, object{"approved": true})
	s.Owner.AwaitCall(orphan, "cancelled")
	s.WantEffects(`{"n":1}`)
}

func TestWhatEndsAGrant(t *testing.T) {
	t.Parallel()
	revoke := func(app *apptest.OAuthClient, token string) apptest.Reply {
		return app.PostForm("/oauth/revoke", apptest.EncodeParameters(apptest.Parameters{
			"token":     token,
			"client_id": app.ClientID,
		}))
	}
	for name, end := range map[string]func(s *apptest.Scene, person *apptest.Client, app *apptest.OAuthClient, tokens apptest.TokenPair){
		"revoking the access token": func(_ *apptest.Scene, _ *apptest.Client, app *apptest.OAuthClient, tokens apptest.TokenPair) {
			revoke(app, tokens.Access).Want(200)
		},
		"revoking the refresh token": func(_ *apptest.Scene, _ *apptest.Client, app *apptest.OAuthClient, tokens apptest.TokenPair) {
			revoke(app, tokens.Refresh).Want(200)
		},
		"an administrator": func(s *apptest.Scene, _ *apptest.Client, _ *apptest.OAuthClient, _ apptest.TokenPair) {
			grant := "/mcp-clients/" + s.Owner.ConnectedClients()[0].ID
			s.Owner.NewMember("builder").Delete(grant).Refused(404)
			s.Owner.Delete(grant).Want(204)
		},
		"a new password": func(_ *apptest.Scene, person *apptest.Client, app *apptest.OAuthClient, _ apptest.TokenPair) {
			code := app.Code(person)
			person.Post("/me/password", object{
				"current_password": apptest.Password,
				"new_password":     "another password",
			}).Want(200)
			app.Exchange(code).OAuthError(400, "invalid_grant")
		},
		"a reset": func(s *apptest.Scene, person *apptest.Client, app *apptest.OAuthClient, _ apptest.TokenPair) {
			reset := apptest.As[apptest.Created](s.Owner.Post("/members/"+person.ID+"/password-reset", nil), 201)
			app.Post("/auth/reset-password", object{"token": reset.Token, "password": "another password"}).Want(200)
		},
		"a removal, though they are invited back": func(s *apptest.Scene, person *apptest.Client, _ *apptest.OAuthClient, _ apptest.TokenPair) {
			s.Owner.Delete("/members/" + person.ID).Want(204)
			s.Owner.AddMember(person, "member")
		},
		"deleting the agent": func(s *apptest.Scene, _ *apptest.Client, _ *apptest.OAuthClient, _ apptest.TokenPair) {
			s.Owner.Delete("/agents/" + s.Agent.ID).Want(204)
		},
		"thirty days": func(s *apptest.Scene, person *apptest.Client, app *apptest.OAuthClient, tokens apptest.TokenPair) {
			const age = "UPDATE client_grants SET expires_at = expires_at - $2::interval WHERE user_id = $1"
			app.Instance.Query(app.T, age, person.ID, "719 hours 50 minutes")
			if left := apptest.As[apptest.TokenPair](app.Refresh(tokens.Refresh), 200).ExpiresIn; left > 600 {
				app.T.Errorf("a token lasts %d seconds, which is past its grant", left)
			}
			app.Instance.Query(app.T, age, person.ID, "10 minutes")
			s.Owner.NewKey("agents:view")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
			person := s.Owner.NewMember("member")
			app := apptest.Shared(t).RegisterClient(t, s.Agent.MCPURL)
			tokens := app.SignIn(person)
			revoke(app, "unknown").Want(200)
			revoke(apptest.Shared(t).RegisterClient(t, ""), tokens.Access).OAuthError(400, "invalid_grant")
			app.ListTools(s.Agent, tokens).Want(200)

			end(s, person, app, tokens)
			app.ListTools(s.Agent, tokens).Want(401)
			app.Refresh(tokens.Refresh).OAuthError(400, "invalid_grant")
			assert.Equal(t, "the connected clients", len(s.Owner.ConnectedClients()), 0)
		})
	}
}

func TestTheAuthorizationServerKeepsNoSecretAndForgetsWhatIsUnclaimed(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, "SLUICE_LOG_LEVEL=debug", "SLUICE_REFRESH_GRACE=0s")
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	app := sluice.RegisterClient(t, s.Agent.MCPURL)
	unclaimed := sluice.RegisterClient(t, s.Agent.MCPURL)
	request := unclaimed.AskConsent()
	unusedCode := unclaimed.Code(s.Owner)
	code := app.Code(s.Owner)
	first := apptest.As[apptest.TokenPair](app.Exchange(code), 200)
	app.ListTools(s.Agent, first).Want(200)
	const authority = "SELECT transaction_id::text FROM authority_changes ORDER BY subject"
	before := sluice.Query(t, authority)
	second := apptest.As[apptest.TokenPair](app.Refresh(first.Refresh), 200)
	assert.Equal(t, "the changes of authority after a refresh", sluice.Query(t, authority), before)

	held := app.WithToken(second).MCP(s.Agent, apptest.NewEra).Hold("notes_write", `{}`)
	secrets := []string{request, unusedCode, code, app.Verifier, first.Access, first.Refresh, second.Access, second.Refresh}
	sluice.WantNoLeak(t, []string{held.ID}, secrets...)
	export := s.Owner.Get("/me/export").Want(200).Body
	assert.Contains(t, export, `"mcp_clients":[{"id":"`+s.Owner.ConnectedClients()[0].ID)
	assert.NotContains(t, export+s.Owner.Get("/audit-events").Body+s.Owner.Get("/mcp-clients").Body, secrets...)

	for _, table := range []string{"mcp_clients", "client_requests", "client_grants"} {
		sluice.Query(t, "UPDATE "+table+" SET expires_at = expires_at - interval '1 day'")
	}
	sluice.TriggerSchedule(t, "Housekeeping")
	testkit.Eventually(t, "only the claimed client and its grant to be left", func() bool {
		return len(sluice.Query(t,
			"SELECT id FROM mcp_clients UNION ALL SELECT client_id FROM client_requests UNION ALL SELECT client_id FROM client_grants")) == 2
	})
	unclaimed.Authorize().Want(400)
	unclaimed.Exchange(unusedCode).OAuthError(401, "invalid_client")
	app.AskConsent()

	app.Refresh(first.Refresh).OAuthError(400, "invalid_grant")
	app.ListTools(s.Agent, second).Want(401)
}

func TestEveryOAuthEndpointIsLimitedByAddress(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t).StartReplica(t, "SLUICE_ROLES=api", "SLUICE_API_RATE=2", "SLUICE_TRUSTED_PROXIES=127.0.0.1")
	for i, route := range []string{
		"POST /oauth/register", "POST /oauth/token", "POST /oauth/revoke", "GET /oauth/authorize",
		"GET /.well-known/oauth-authorization-server", "GET /.well-known/oauth-protected-resource/mcp",
	} {
		method, path, _ := strings.Cut(route, " ")
		from := sluice.Anonymous(t).WithHeader("X-Forwarded-For", "192.0.2."+string(rune('1'+i)))
		allowance := 2
		if path == "/oauth/register" {
			allowance = 1
		}
		// If another address's requests counted, fewer would pass.
		var limited apptest.Reply
		apptest.ExhaustRate(t, allowance, func() bool {
			limited = from.Send(method, path, nil)
			return limited.Status == 429
		})
		if limited.Header.Get("Retry-After") == "" {
			t.Errorf("%s does not say when to try again", route)
		}
		if method == "POST" {
			limited.OAuthError(429, "temporarily_unavailable")
		}
	}
}

func TestAPageOfAnotherOriginMayBeAClientButCannotConsent(t *testing.T) {
	t.Parallel()
	s, app, tokens := signedInScene(t, apptest.Shared(t))
	abroad := func(c *apptest.Client) *apptest.Client {
		return c.WithHeader("Origin", "https://client.example").WithHeader("Sec-Fetch-Site", "cross-site")
	}
	request := app.AskConsent()
	abroad(s.Owner).Post("/oauth/consents/"+request, object{"approved": true}).Refused(403)
	abroad(s.Owner).PostForm("/oauth/consent?request="+request, "answer=allow&scopes=agents:run").Want(403)

	app.Client = abroad(app.Client)
	for _, r := range []apptest.Reply{
		app.Send("OPTIONS", "/oauth/register", nil).Want(204),
		app.Send("POST", "/oauth/register", object{"redirect_uris": []string{"https://client.example/callback"}}).Want(201),
		app.Page("/.well-known/oauth-authorization-server").Want(200),
		app.Refresh(tokens.Refresh).Want(200),
		app.Refresh("wrong").Want(400),
		app.PostForm("/oauth/revoke", "token=wrong").Want(200),
	} {
		assert.Equal(t, "the origins for "+r.Request, r.Header.Get("Access-Control-Allow-Origin"), "*")
	}
}
