package e2e

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

const agentScopes = "agents:view agents:run accounts:use"

// signedInScene is a scene whose owner has signed in to an application, for the agent's endpoint.
func signedInScene(t *testing.T, sluice *instance) (*scene, *application, tokenPair) {
	t.Helper()
	s := sluice.scene(t, "writes", mcpserver.Options{})
	app := sluice.application(t, s.agent.MCPURL)
	return s, app, app.signIn(s.owner)
}

func TestAStrangerIsToldWhereToSignInAndNotWhichAgentsExist(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s, nobody := sluice.scene(t, "writes", mcpserver.Options{}), sluice.nobody(t)
	for _, slug := range []string{s.agent.Slug, "no-such-agent"} {
		path := "/mcp/agents/" + slug
		challenge := `Bearer realm="sluice", resource_metadata="` + sluice.URL + `/.well-known/oauth-protected-resource` + path + `", scope="` + agentScopes + `"`
		equal(t, "the challenge", nobody.send("POST", path, `{}`).want(401).Header.Get("WWW-Authenticate"), challenge)
		for _, wrong := range []string{"sluice_wrong", "sluice_at_wrong", "eyJ"} {
			refused := nobody.with("Authorization", "Bearer "+wrong).send("POST", path, `{}`).want(401)
			equal(t, "the challenge to "+wrong, refused.Header.Get("WWW-Authenticate"), challenge+`, error="invalid_token"`)
		}
		equal(t, "the resource's metadata", as[object](nobody.page("/.well-known/oauth-protected-resource"+path), 200), object{
			"resource": sluice.URL + path, "resource_name": "Sluice", "authorization_servers": []any{sluice.URL},
			"scopes_supported": []any{"agents:view", "agents:run", "accounts:use"}, "bearer_methods_supported": []any{"header"},
		})
		request := sluice.application(t, sluice.URL+path).ask()
		sluice.organization(t).get("/oauth/consents/"+request).refused(404, "no agent at "+path)
	}
	nobody.page("/.well-known/oauth-protected-resource/api/v1").want(404)
	lacks(t, nobody.get("/me").want(401).Header.Get("WWW-Authenticate"), "resource_metadata")
}

func TestAGrantActsForItsMemberWithinItsScopesAndTheirRole(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	person, app := s.owner.member("member"), shared(t).application(t, s.agent.MCPURL)
	callback := person.answerClient(app.ask(), object{"approved": true}).Query()
	equal(t, "the state and the issuer", []string{callback.Get("state"), callback.Get("iss")}, []string{"some state&more", shared(t).URL})
	equal(t, "the clients before the exchange", len(person.connectedClients()), 0)
	exchanged := app.exchange(callback.Get("code"))
	tokens := as[tokenPair](exchanged, 200)
	equal(t, "the reply", []any{tokens.Type, tokens.ExpiresIn, tokens.Scope, exchanged.Header.Get("Cache-Control")}, []any{"Bearer", 3600, agentScopes, "no-store"})
	equal(t, "a read's error", app.bearing(tokens).mcp(s.agent, oldEra).call("notes_read", `{}`).IsError, false)

	narrow := app.signIn(person, object{"scopes": []string{"agents:view"}})
	contains(t, app.bearing(narrow).mcp(s.agent, newEra).call("notes_read", `{}`).text(), "agents:run")
	s.owner.patch("/members/"+person.ID, object{"role": "viewer"}).want(200)
	contains(t, app.bearing(tokens).mcp(s.agent, newEra).call("notes_read", `{}`).text(), "agents:run")
	asViewer := app.signIn(person)
	s.owner.patch("/members/"+person.ID, object{"role": "member"}).want(200)
	equal(t, "the scopes after a promotion", as[tokenPair](app.refresh(asViewer.Refresh), 200).Scope, "agents:view")
}

func TestAPersonNarrowsAndNeverWidensWhatWasAsked(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	owner, other := sluice.organization(t), sluice.organization(t)
	other.join(owner, "viewer")
	app := sluice.application(t, sluice.URL+"/mcp")
	all := app.signIn(owner).Scope
	contains(t, all, "agents:publish", "members:manage", "accounts:use")
	lacks(t, all, "approvals:decide", "api_keys:create")
	equal(t, "the scopes elsewhere", app.signIn(owner, object{"organization_id": other.OrganizationID}).Scope,
		"agents:view collections:view context:view members:view projects:view skills:view")
	equal(t, "the clients there", len(other.connectedClients()), 1)
	contains(t, other.get("/audit-events").Body, "allowed Desk helper at 127.0.0.1:49152 for /mcp")

	request := app.ask(parameters{"scope": "agents:view offline_access approvals:decide"})
	for _, scopes := range [][]string{{"agents:view", "agents:run"}, {"approvals:decide"}, {}} {
		owner.post("/oauth/consents/"+request, object{"approved": true, "scopes": scopes}).invalid("scopes")
	}
	owner.post("/oauth/consents/"+request, object{"approved": true, "organization_id": sluice.organization(t).OrganizationID}).refused(404)
	code := owner.answerClient(request, object{"approved": true}).Query().Get("code")
	equal(t, "the scopes", as[tokenPair](app.exchange(code), 200).Scope, "agents:view")
	owner.post("/oauth/consents/"+request, object{"approved": true}).refused(404, "has been answered")

	denied := owner.answerClient(app.ask(), object{"approved": false}).Query()
	equal(t, "a denial", []string{denied.Get("error"), denied.Get("code"), denied.Get("iss"), denied.Get("state")}, []string{"access_denied", "", sluice.URL, "some state&more"})
}

func TestAnAgentsEndpointIsGrantedInItsOwnOrganizationToItsAudience(t *testing.T) {
	t.Parallel()
	s, outsider := shared(t).scene(t, "writes", mcpserver.Options{}), shared(t).organization(t)
	app := shared(t).application(t, s.agent.MCPURL)
	s.owner.join(outsider, "member")
	outsider.post("/oauth/consents/"+app.ask(), object{"approved": true, "organization_id": outsider.OrganizationID}).refused(404)
	tokens := app.signIn(outsider)
	app.lists(s.agent, tokens).want(200)

	s.owner.put("/agents/"+s.agent.ID+"/sharing", object{"everyone": false}).want(200)
	app.lists(s.agent, tokens).want(404)
	outsider.post("/oauth/consents/"+app.ask(), object{"approved": true}).refused(404)
}

func TestATokenIsGoodOnlyForItsEndpoint(t *testing.T) {
	t.Parallel()
	s, app, tokens := signedInScene(t, shared(t))
	other := s.owner.publish(bind(s.connection, "writes"))
	contains(t, app.lists(other, tokens).want(401).Header.Get("WWW-Authenticate"), "invalid_token", other.Slug)
	app.lists(s.agent, shared(t).application(t, shared(t).URL+"/mcp").signIn(s.owner)).want(401)
	for _, path := range []string{"/me", "/agents/" + s.agent.ID + "/tools", "/approvals", "/mcp-clients"} {
		app.bearing(tokens).get(path).refused(401, "MCP endpoint")
	}
	app.bearing(tokens).page("/agents").want(401)
	app.lists(s.agent, tokenPair{Access: tokens.Refresh}).want(401)
	app.refresh(tokens.Access).declined(400, "invalid_grant")
	app.refresh(tokens.Refresh, parameters{"resource": other.MCPURL}).declined(400, "invalid_target")
	app.exchange(app.code(s.owner), parameters{"resource": other.MCPURL}).declined(400, "invalid_target")
	app.refresh(tokens.Refresh).want(200)
}

func TestAFaultyRequestGoesBackOnlyToALoopbackRedirectThatIsRegistered(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	app := sluice.application(t, sluice.URL+"/mcp", loopbackCallback+"?own=1", "https://client.example/callback")
	for _, faulty := range []struct {
		change parameters
		code   string
	}{
		{parameters{"code_challenge": ""}, "invalid_request"},
		{parameters{"code_challenge_method": ""}, "invalid_request"},
		{parameters{"code_challenge_method": "plain"}, "invalid_request"},
		{parameters{"response_type": "token"}, "unsupported_response_type"},
		{parameters{"scope": "approvals:decide"}, "invalid_scope"},
		{parameters{"resource": "https://elsewhere.example/mcp"}, "invalid_target"},
		{parameters{"resource": sluice.URL + "/api/v1"}, "invalid_target"},
	} {
		back := parseURL(t, app.authorize(faulty.change).want(302).Header.Get("Location")).Query()
		equal(t, "the redirect", []string{back.Get("error"), back.Get("iss"), back.Get("state"), back.Get("own")}, []string{faulty.code, sluice.URL, "some state&more", "1"})
		contains(t, app.authorize(faulty.change, parameters{"redirect_uri": "https://client.example/callback"}).guarded().want(400).Body, faulty.code)
	}
	for _, change := range []parameters{
		{"client_id": "unknown"},
		{"client_id": ""},
		{"client_id": "\xff"},
		{"state": "\x00"},
		{"state": strings.Repeat("s", 5000)},
		{"redirect_uri": ""},
		{"redirect_uri": "https://client.example/other"},
		{"redirect_uri": "https://client.example:8443/callback"},
	} {
		equal(t, "where the browser is sent", app.authorize(change).guarded().want(400).Header.Get("Location"), "")
	}
	app.page(app.authorizePath() + "&redirect_uri=" + url.QueryEscape("https://client.example/callback")).want(400)
}

func TestRegistrationRefusesWhatCouldNotSignInSafely(t *testing.T) {
	t.Parallel()
	nobody := shared(t).nobody(t)
	for _, uris := range [][]string{{}, {"http://client.example/callback"}, {loopbackCallback, "javascript://x/%0aalert(1)"}} {
		nobody.send("POST", "/oauth/register", object{"redirect_uris": uris}).declined(400, "invalid_redirect_uri")
	}
	for _, body := range []any{"", "[]", `{"redirect_uris":"x"}`, object{"redirect_uris": []string{loopbackCallback}, "grant_types": []string{"client_credentials"}}} {
		nobody.send("POST", "/oauth/register", body).declined(400, "invalid_client_metadata")
	}
	registered := as[object](nobody.send("POST", "/oauth/register", object{"redirect_uris": []string{loopbackCallback}, "client_name": " A\x00\nname\u202e", "unknown": 1}), 201)
	equal[any](t, "the name", registered["client_name"], "A name")
}

func TestACodeWorksOnceForItsOwnClientAndItsReuseEndsTheGrant(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	app := shared(t).application(t, s.agent.MCPURL)
	code, wrongVerifier := app.code(s.owner), parameters{"code_verifier": strings.Repeat("v", 43)}
	for _, change := range []parameters{wrongVerifier, {"client_id": shared(t).application(t, "").clientID}, {"redirect_uri": "http://127.0.0.1:49153/callback"}, {"code": "wrong"}} {
		app.exchange(code, change).declined(400, "invalid_grant")
	}
	app.exchange(code, parameters{"code_verifier": ""}).declined(400, "invalid_request")
	app.exchange(code, parameters{"grant_type": "password"}).declined(400, "unsupported_grant_type")
	tokens := as[tokenPair](app.exchange(code), 200)

	app.exchange(code, wrongVerifier).declined(400, "invalid_grant")
	app.lists(s.agent, tokens).want(200)
	app.exchange(code).declined(400, "invalid_grant")
	app.lists(s.agent, tokens).want(401)
	app.refresh(tokens.Refresh).declined(400, "invalid_grant")
	contains(t, s.owner.get("/audit-events").Body, "end_reused_grant", "its code was used twice")

	code = app.code(s.owner)
	var succeeded int
	for _, r := range together(6, func(int) reply { return app.exchange(code) }) {
		if r.Status == 200 {
			succeeded++
		}
	}
	equal(t, "the exchanges that succeeded at once", succeeded, 1)

	code = app.code(s.owner)
	shared(t).query(t, "UPDATE client_grants SET expires_at = expires_at - interval '2 minutes' WHERE user_id = $1", s.owner.ID)
	app.exchange(code).declined(400, "invalid_grant")
}

func TestARefreshTokenServesTwoProcessesWithinTheGraceAndEndsTheGrantAfterIt(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	app := shared(t).application(t, s.agent.MCPURL)
	apps := []*application{app, app.at(sharedReplica(t))}
	age := func(by string) {
		shared(t).query(t, "UPDATE client_tokens SET rotated_at = rotated_at - $2::interval WHERE grant_id IN (SELECT id FROM client_grants WHERE user_id = $1)", s.owner.ID, by)
	}
	var tokens tokenPair
	var replies []reply
	// Of the grace's 30 seconds, the test skips 16.
	testkit.InTime(t, 14*time.Second, func() {
		for _, earlier := range s.owner.connectedClients() {
			s.owner.delete("/mcp-clients/" + earlier.ID).want(204)
		}
		tokens = app.signIn(s.owner)
		replies = together(6, func(i int) reply { return apps[i%2].refresh(tokens.Refresh) })
		age("16 seconds")
		replies = append(replies, app.refresh(tokens.Refresh))
	})
	var siblings []tokenPair
	for _, r := range replies {
		siblings = append(siblings, as[tokenPair](r, 200))
	}
	age("16 seconds")
	for i, sibling := range siblings {
		apps[i%2].lists(s.agent, sibling).want(200)
		siblings[i] = as[tokenPair](apps[i%2].refresh(sibling.Refresh), 200)
		apps[1].lists(s.agent, siblings[i]).want(200)
	}
	equal(t, "the number of grants", len(s.owner.connectedClients()), 1)

	// Its last use was 16 seconds ago, and its first 32.
	app.refresh(tokens.Refresh).declined(400, "invalid_grant")
	for _, sibling := range siblings {
		app.lists(s.agent, sibling).want(401)
		apps[1].endsEverywhere(s.agent, sibling)
		app.refresh(sibling.Refresh).declined(400, "invalid_grant")
	}
}

func TestAHeldCallBelongsToTheGrantAndNotToOneToken(t *testing.T) {
	t.Parallel()
	s, app, tokens := signedInScene(t, shared(t))
	held := app.bearing(tokens).mcp(s.agent, newEra).hold("notes_write", `{"n":1}`)
	contains(t, s.owner.get("/approvals/"+held.ID).Body, "Desk helper (MCP client of "+s.owner.Email+")", `"caller_kind":"oauth"`)
	s.owner.expireAccessTokens()
	s.owner.approve(held)
	s.owner.await(held, "succeeded")
	refreshed := app.bearing(as[tokenPair](app.refresh(tokens.Refresh), 200)).mcp(s.agent, newEra)
	equal(t, "the call for the next token", refreshed.wait(held).Meta.Call.Status, "succeeded")

	orphan := refreshed.hold("notes_write", `{"n":2}`)
	s.owner.delete("/mcp-clients/" + s.owner.connectedClients()[0].ID).want(204)
	// The decision finds the call either still waiting or cancelled already.
	s.owner.post("/approvals/"+orphan.ID, object{"approved": true})
	s.owner.await(orphan, "cancelled")
	s.effects(`{"n":1}`)
}

func TestWhatEndsAGrant(t *testing.T) {
	t.Parallel()
	revoke := func(app *application, token string) reply {
		return app.form("/oauth/revoke", encodeParameters(parameters{"token": token, "client_id": app.clientID}))
	}
	for name, end := range map[string]func(s *scene, person *client, app *application, tokens tokenPair){
		"revoking the access token":  func(_ *scene, _ *client, app *application, tokens tokenPair) { revoke(app, tokens.Access).want(200) },
		"revoking the refresh token": func(_ *scene, _ *client, app *application, tokens tokenPair) { revoke(app, tokens.Refresh).want(200) },
		"an administrator": func(s *scene, _ *client, _ *application, _ tokenPair) {
			grant := "/mcp-clients/" + s.owner.connectedClients()[0].ID
			s.owner.member("builder").delete(grant).refused(404)
			s.owner.delete(grant).want(204)
		},
		"a new password": func(_ *scene, person *client, app *application, _ tokenPair) {
			code := app.code(person)
			person.post("/me/password", object{"current_password": password, "new_password": "another password"}).want(200)
			app.exchange(code).declined(400, "invalid_grant")
		},
		"a reset": func(s *scene, person *client, app *application, _ tokenPair) {
			reset := as[link](s.owner.post("/members/"+person.ID+"/password-reset", nil), 201)
			app.post("/auth/reset-password", object{"token": reset.Token, "password": "another password"}).want(200)
		},
		"a removal, though they are invited back": func(s *scene, person *client, _ *application, _ tokenPair) {
			s.owner.delete("/members/" + person.ID).want(204)
			s.owner.join(person, "member")
		},
		"deleting the agent": func(s *scene, _ *client, _ *application, _ tokenPair) {
			s.owner.delete("/agents/" + s.agent.ID).want(204)
		},
		"thirty days": func(s *scene, person *client, app *application, tokens tokenPair) {
			const age = "UPDATE client_grants SET expires_at = expires_at - $2::interval WHERE user_id = $1"
			app.instance.query(app.t, age, person.ID, "719 hours 50 minutes")
			if left := as[tokenPair](app.refresh(tokens.Refresh), 200).ExpiresIn; left > 600 {
				app.t.Errorf("a token lasts %d seconds, which is past its grant", left)
			}
			app.instance.query(app.t, age, person.ID, "10 minutes")
			s.owner.key("agents:view")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := shared(t).scene(t, "writes", mcpserver.Options{})
			person, app := s.owner.member("member"), shared(t).application(t, s.agent.MCPURL)
			tokens := app.signIn(person)
			revoke(app, "unknown").want(200)
			revoke(shared(t).application(t, ""), tokens.Access).declined(400, "invalid_grant")
			app.lists(s.agent, tokens).want(200)

			end(s, person, app, tokens)
			app.lists(s.agent, tokens).want(401)
			app.refresh(tokens.Refresh).declined(400, "invalid_grant")
			equal(t, "the connected clients", len(s.owner.connectedClients()), 0)
		})
	}
}

func TestTheAuthorizationServerKeepsNoSecretAndForgetsWhatIsUnclaimed(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_LOG_LEVEL=debug", "SLUICE_REFRESH_GRACE=0s")
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	app, unclaimed := sluice.application(t, s.agent.MCPURL), sluice.application(t, s.agent.MCPURL)
	request, unusedCode, code := unclaimed.ask(), unclaimed.code(s.owner), app.code(s.owner)
	first := as[tokenPair](app.exchange(code), 200)
	app.lists(s.agent, first).want(200)
	const authority = "SELECT authority_version::text FROM deployment"
	before := sluice.query(t, authority)
	second := as[tokenPair](app.refresh(first.Refresh), 200)
	equal(t, "the caches' version after a refresh", sluice.query(t, authority), before)

	held := app.bearing(second).mcp(s.agent, newEra).hold("notes_write", `{}`)
	secrets := []string{request, unusedCode, code, app.verifier, first.Access, first.Refresh, second.Access, second.Refresh}
	sluice.keeps(t, []string{held.ID}, secrets...)
	export := s.owner.get("/me/export").want(200).Body
	contains(t, export, `"mcp_clients":[{"id":"`+s.owner.connectedClients()[0].ID)
	lacks(t, export+s.owner.get("/audit-events").Body+s.owner.get("/mcp-clients").Body, secrets...)

	for _, table := range []string{"mcp_clients", "client_requests", "client_grants"} {
		sluice.query(t, "UPDATE "+table+" SET expires_at = expires_at - interval '1 day'")
	}
	sluice.runNow(t, "Housekeeping")
	testkit.Eventually(t, "only the claimed client and its grant to be left", func() bool {
		return len(sluice.query(t, "SELECT id FROM mcp_clients UNION ALL SELECT client_id FROM client_requests UNION ALL SELECT client_id FROM client_grants")) == 2
	})
	unclaimed.authorize().want(400)
	unclaimed.exchange(unusedCode).declined(401, "invalid_client")
	app.ask()

	app.refresh(first.Refresh).declined(400, "invalid_grant")
	app.lists(s.agent, second).want(401)
}

func TestEveryOAuthEndpointIsLimitedByAddress(t *testing.T) {
	t.Parallel()
	sluice := shared(t).replica(t, "SLUICE_ROLES=api", "SLUICE_API_RATE=2", "SLUICE_TRUSTED_PROXIES=127.0.0.1")
	for i, route := range []string{
		"POST /oauth/register", "POST /oauth/token", "POST /oauth/revoke", "GET /oauth/authorize",
		"GET /.well-known/oauth-authorization-server", "GET /.well-known/oauth-protected-resource/mcp",
	} {
		method, path, _ := strings.Cut(route, " ")
		from := sluice.nobody(t).with("X-Forwarded-For", "192.0.2."+string(rune('1'+i)))
		allowance := 2
		if path == "/oauth/register" {
			allowance = 1
		}
		// If another address's requests counted, fewer would pass.
		var limited reply
		exhaust(t, allowance, func() bool {
			limited = from.send(method, path, nil)
			return limited.Status == 429
		})
		if limited.Header.Get("Retry-After") == "" {
			t.Errorf("%s does not say when to try again", route)
		}
		if method == "POST" {
			limited.declined(429, "temporarily_unavailable")
		}
	}
}

func TestAPageOfAnotherOriginMayBeAClientButCannotConsent(t *testing.T) {
	t.Parallel()
	s, app, tokens := signedInScene(t, shared(t))
	abroad := func(c *client) *client {
		return c.with("Origin", "https://client.example").with("Sec-Fetch-Site", "cross-site")
	}
	request := app.ask()
	abroad(s.owner).post("/oauth/consents/"+request, object{"approved": true}).refused(403)
	abroad(s.owner).form("/oauth/consent?request="+request, "answer=allow&scopes=agents:run").want(403)

	app.client = abroad(app.client)
	for _, r := range []reply{
		app.send("OPTIONS", "/oauth/register", nil).want(204),
		app.send("POST", "/oauth/register", object{"redirect_uris": []string{"https://client.example/callback"}}).want(201),
		app.page("/.well-known/oauth-authorization-server").want(200),
		app.refresh(tokens.Refresh).want(200),
		app.refresh("wrong").want(400),
		app.form("/oauth/revoke", "token=wrong").want(200),
	} {
		equal(t, "the origins for "+r.request, r.Header.Get("Access-Control-Allow-Origin"), "*")
	}
}
