package signin_test

import (
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

func TestOnlyItsStarterFinishesASignInAndTheCodeIsSpentOnce(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	started := s.Owner.StartSignIn(apptest.OrganizationConnections, s.NewConnectionFields())
	callback := s.Provider.Consent(t, started.AuthorizationURL, "first")

	assert.Contains(t, s.Owner.NewMember("admin").OpenCallback(callback).Want(403).Body, "Someone else started")
	for _, stranger := range []*apptest.Client{apptest.Shared(t).Anonymous(t), s.Bot} {
		assert.Contains(t, stranger.OpenCallback(callback+"&aliased").Want(303).Header.Get("Location"), "/sign-in?next=")
	}
	s.Owner.OpenCallback(strings.Replace(callback, "state=", "state=x", 1)).Want(404)
	assert.Equal(t, "the exchanges so far", len(s.Provider.Requests(oauthserver.AuthorizationCode)), 0)

	processes := []*apptest.Instance{apptest.Shared(t), apptest.SharedReplica(t)}
	for _, r := range testkit.Together(10, func(i int) apptest.Reply { return s.Owner.On(processes[i%2]).OpenCallback(callback) }) {
		assert.Contains(t, s.Owner.Page(r.Want(303).Header.Get("Location")).Body, "Signed in. The server answers.")
	}
	assert.Equal(t, "the exchanges", len(s.Provider.Requests(oauthserver.AuthorizationCode)), 1)
	assert.Contains(t, s.Owner.Get("/audit-events").Body, "start_connection_sign_in", "authorize_connection", "only they can finish")
	apptest.AwaitWorkflow(t, "consent/"+started.ID, "succeeded")
}

func TestASignInExpires(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	began := time.Now()
	late, abandoned := s.Owner.StartSignIn(apptest.OrganizationConnections,
		s.NewConnectionFields()), s.Owner.StartSignIn(apptest.OrganizationConnections, s.NewConnectionFields())
	assert.Equal(t, "the connection of a second try", abandoned.ConnectionID, late.ConnectionID)
	const lastsTenMinutes = "SELECT (expires_at - interval '10 minutes' BETWEEN $2 AND now())::text FROM consents WHERE id = $1"
	assert.Equal(t, "whether it lasts 10 minutes", sluice.Query(t, lastsTenMinutes, abandoned.ID, began), []string{"true"})
	apptest.AwaitTimer(t, "consent/"+late.ID)
	apptest.AwaitTimer(t, "consent/"+abandoned.ID)
	sluice.Query(t, "UPDATE consents SET expires_at = now() - interval '2 minutes' WHERE connection_id = $1", late.ConnectionID)

	outcome := s.Owner.FinishSignIn(s.Provider.Consent(t, late.AuthorizationURL, "first"))
	assert.Equal(t, "the late sign-in", outcome.Status, "expired")
	apptest.TerminateWorkflow(t, "consent/"+abandoned.ID)
	testkit.Eventually(t, "the abandoned sign-in to expire", func() bool {
		sluice.TriggerSchedule(t, "Housekeeping")
		return strings.Contains(s.Owner.Get("/sign-ins/"+abandoned.ID).Body, `"status":"expired"`)
	})
	apptest.AwaitWorkflow(t, "consent/"+abandoned.ID, "expired")
	assert.Equal(t, "what is kept of them", sluice.Query(t, "SELECT status || ' ' || (secret IS NULL) FROM consents WHERE connection_id = $1", late.ConnectionID),
		[]string{"expired true", "expired true"})
	assert.Equal(t, "the exchanges", len(s.Provider.Requests(oauthserver.AuthorizationCode)), 0)
}

func TestSigningInAgainKeepsTheOldCredentialUntilTheNewOneLands(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("writes", oauthserver.Options{})
	held := s.Hold(`{}`)

	s.Provider.Change(func(o *oauthserver.Options) { o.Deny = true })
	denied := s.Owner.FinishSignIn(s.Provider.Consent(t, s.Owner.StartSignIn(apptest.OrganizationConnections,
		s.SameConnectionFields()).AuthorizationURL, "second"))
	assert.Equal(t, "the denied sign-in", denied,
		apptest.SignInOutcome{Status: "failed", Error: "Asking for consent failed. Access was denied at the provider."})
	s.Provider.Change(func(o *oauthserver.Options) { o.Deny = false })
	started := s.Owner.StartSignIn(apptest.OrganizationConnections, s.SameConnectionFields())
	s.Read("succeeded")
	assert.Equal(t, "the account and the held call meanwhile",
		[]string{s.LastCaller(), s.Bot.ReadCall(held.ID).Status}, []string{"first", "awaiting_approval"})

	s.Owner.FinishSignIn(s.Provider.Consent(t, started.AuthorizationURL, "second"))
	s.Read("succeeded")
	assert.Equal(t, "the account", s.LastCaller(), "second")
	assert.Contains(t, s.Bot.AwaitCall(held, "cancelled").Error, "credential changed")
	s.WantEffects()
}

func TestASignInLandsOnlyIfAllThatItBeganWithHolds(t *testing.T) {
	t.Parallel()
	for words, change := range map[string]func(s *apptest.OAuthScene, starter *apptest.Client){
		"URL or credential changed": func(s *apptest.OAuthScene, _ *apptest.Client) {
			s.ChangeConnection(object{"url": s.Server.URL + "?tenant=other"})
			s.ChangeConnection(object{"url": s.Server.URL})
		},
		"was deleted": func(s *apptest.OAuthScene, _ *apptest.Client) {
			s.Owner.Delete(apptest.OrganizationConnections + "/" + s.Connection.ID).Want(204)
		},
		"mcp:manage": func(s *apptest.OAuthScene, starter *apptest.Client) {
			s.Owner.Patch("/members/"+starter.ID, object{"role": "member"}).Want(200)
		},
		"no such connection": func(s *apptest.OAuthScene, _ *apptest.Client) {
			s.Owner.Put(apptest.OrganizationConnections+"/"+s.Connection.ID+"/sharing", object{"everyone": false}).Want(200)
		},
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
			starter := s.Owner.NewMember("builder")
			callback := s.Provider.Consent(t, starter.StartSignIn(apptest.OrganizationConnections,
				s.SameConnectionFields()).AuthorizationURL, "second")
			change(s, starter)

			outcome := starter.FinishSignIn(callback)
			assert.Equal(t, "the sign-in", outcome.Status, "failed")
			assert.Contains(t, outcome.Error, words)
			assert.Equal(t, "the grants of theirs",
				apptest.Shared(t).Query(t, "SELECT id::text FROM grants WHERE authorized_by = $1", starter.ID), []string{})
		})
	}
}

func TestAFailedSignInNamesItsStepAndNeverQuotesTheProvider(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{RefuseRegistration: true})
	start := func(fields object) apptest.Reply {
		return s.Owner.Post(apptest.OrganizationConnections+"/oauth/start", apptest.Merge(s.NewConnectionFields(), fields))
	}

	refused := start(object{})
	refused.Invalid("client_id", "Registering with the provider failed", apptest.Shared(t).URL+"/oauth/callback")
	assert.NotContains(t, refused.Body, oauthserver.Prose)
	start(object{"url": mcpserver.New(t, mcpserver.Options{}).URL}).Invalid("url", "publishes no OAuth metadata")
	start(object{"client_secret": "alone"}).Invalid("client_id")
	start(object{"oauth": object{"scopes": []string{`a"b`}}}).Invalid("oauth.scopes")
	assert.Equal(t, "the number of connections",
		apptest.As[apptest.List[apptest.Connection]](s.Owner.Get(apptest.OrganizationConnections), 200).Total, 0)

	s.Provider.AddClient("by-hand", "right")
	started := apptest.As[apptest.SignIn](start(object{"client_id": "by-hand", "client_secret": "wrong"}), 200)
	outcome := s.Owner.FinishSignIn(s.Provider.Consent(t, started.AuthorizationURL, "first"))
	assert.Contains(t, outcome.Error, "Exchanging the code for a token failed", "invalid_client")
	assert.NotContains(t, outcome.Error, oauthserver.Prose)

	s.Connection = s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections,
		apptest.Merge(s.NewConnectionFields(), object{"client_id": " by-hand ", "client_secret": "right\n"}))
	assert.Equal(t, "the client of the next sign-in", s.Owner.SignInAs("second", s.Provider, apptest.OrganizationConnections,
		s.SameConnectionFields()).SignIn.ClientID, "by-hand")
	start(object{}).Refused(409, "notes")
	start(s.SameConnectionFields()).Invalid("connection_id")
}

func TestAnAnswerFromAnotherIssuerIsNotExchanged(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	callback := s.Provider.Consent(t, s.Owner.StartSignIn(apptest.OrganizationConnections,
		s.NewConnectionFields()).AuthorizationURL, "first")

	assert.Contains(t, s.Owner.FinishSignIn(strings.Replace(callback, "iss=", "iss=x", 1)).Error, "another provider")
	assert.Equal(t, "the sign-in, with the right answer too late", s.Owner.FinishSignIn(callback).Status, "failed")
	assert.Equal(t, "the exchanges", len(s.Provider.Requests(oauthserver.AuthorizationCode)), 0)
}

func TestAnExchangeOutlastsAHiccupAtTheProvider(t *testing.T) {
	t.Parallel()
	var hiccupped atomic.Bool
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{Intercept: func(w http.ResponseWriter, kind oauthserver.Kind, _ *http.Request) bool {
		if kind != oauthserver.AuthorizationCode || hiccupped.Swap(true) {
			return false
		}
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	}})
	s.Read("succeeded")
}

func TestEachOddProviderSignsInAndRefreshes(t *testing.T) {
	t.Parallel()
	for name, odd := range map[string]struct {
		provider oauthserver.Options
		settings object
	}{
		"no refresh token in a refresh":     {provider: oauthserver.Options{OmitRefreshToken: true}},
		"a lifetime as a string":            {provider: oauthserver.Options{Expiry: oauthserver.ExpiryAsString}},
		"no lifetime":                       {provider: oauthserver.Options{Expiry: oauthserver.ExpiryOmitted}},
		"an issuer with a path":             {provider: oauthserver.Options{IssuerPath: "/tenant"}},
		"OpenID metadata before the path":   {provider: oauthserver.Options{IssuerPath: "/tenant", WellKnown: oauthserver.OpenIDBeforePath}},
		"OpenID metadata after the path":    {provider: oauthserver.Options{IssuerPath: "/tenant", WellKnown: oauthserver.OpenIDAfterPath}},
		"an issuer with a final slash":      {provider: oauthserver.Options{IssuerSlash: true}},
		"no resource metadata":              {provider: oauthserver.Options{NoResourceMetadata: true}},
		"stale metadata at the usual place": {provider: oauthserver.Options{StaleResourceMetadata: true}},
		"no resource parameter":             {oauthserver.Options{RefusesResource: true}, object{"omit_resource": true}},
		"the scope with each refresh":       {oauthserver.Options{NeedsScopeOnRefresh: true}, object{"scope_on_refresh": true, "scopes": []string{"a, b"}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none",
				odd.provider, object{"oauth": apptest.Merge(object{}, odd.settings)})
			for round := range 2 {
				s.Read("succeeded")
				assert.Equal(t, "the refreshes", s.Refreshes(), round)
				s.Provider.ExpireTokens()
			}
			s.Read("succeeded")
		})
	}
}

func TestAClientThatTheProviderForgotIsRegisteredAgain(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	s.Provider.ForgetClients()
	s.Provider.ExpireTokens()
	assert.Contains(t, s.Read("failed").Error, "invalid_client")

	s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	s.Read("succeeded")
}

func TestAServerThatChallengesOnlyACallIsOfferedASignIn(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{ChallengeCallsOnly: true})
	assert.Contains(t, s.Owner.Post(apptest.PersonalConnections+"/probe", object{"url": s.Server.URL}).Body, `"sign_in":true`)
	s.Connection = s.Owner.Connect("notes", s.Server.URL)
	s.Agent = s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	assert.Equal(t, "the status before any call", s.Status(), "ok")

	assert.Contains(t, s.Read("failed").Error, "/mcp-servers?authorize="+s.Connection.ID)
	assert.Equal(t, "the status", s.Status(), "needs_authorization")
	assert.Equal(t, "the status once signed in",
		s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields()).LastStatus, "ok")
	s.Read("succeeded")
}

func TestACallThatNeedsAWiderScopeOffersASignInForBoth(t *testing.T) {
	t.Parallel()
	// Another process stores the new grant, and this one must use it as soon as it reports the sign-in's success.
	withoutWorker := apptest.Shared(t).StartReplica(t, "SLUICE_ROLES=api")
	owner := apptest.Shared(t).NewOrganization(t).On(withoutWorker)
	s := owner.NewOAuthScene("none", oauthserver.Options{Scopes: []string{"list"}, CallScope: "call"})

	assert.Contains(t, s.Read("failed").Error, "wider access", "/mcp-servers?authorize="+s.Connection.ID, "did not run")
	assert.Equal(t, "the status", s.Status(), "needs_authorization")
	s.Bot.MCP(s.Agent, apptest.NewEra).WantTools("notes_read", "notes_write")
	assert.Equal(t, "the scopes", s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections,
		s.SameConnectionFields()).SignIn.Scopes, []string{"list", "call"})
	s.Read("succeeded")
	assert.Equal(t, "the refreshes", s.Refreshes(), 0)
}

func TestClientCredentialsNeedNoPerson(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	s.Provider.AddClient("robot", "its-secret")
	key, unattended := s.Owner.NewKey("mcp:manage"), apptest.Merge(s.NewConnectionFields(),
		object{"grant_type": "client_credentials"})
	key.Post(apptest.OrganizationConnections+"/oauth/start", s.NewConnectionFields()).Refused(403, "signed-in person")
	key.Post(apptest.OrganizationConnections+"/oauth/start", unattended).Invalid("client_id")
	key.Post(apptest.OrganizationConnections+"/oauth/start",
		apptest.Merge(unattended, object{"client_id": "robot", "client_secret": "wrong"})).Invalid("client_id", "invalid_client")
	s.Owner.Post(apptest.PersonalConnections+"/oauth/start", unattended).Invalid("grant_type")

	started := key.StartSignIn(apptest.OrganizationConnections,
		apptest.Merge(unattended, object{"client_id": "robot", "client_secret": "its-secret"}))
	s.Connection = s.Owner.Connection(apptest.OrganizationConnections, started.ConnectionID)
	assert.Equal(t, "the link and the status", []string{started.AuthorizationURL, s.Connection.LastStatus}, []string{"", "ok"})
	s.Agent = s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	s.Provider.ExpireTokens()
	s.Read("succeeded")
	assert.Equal(t, "the account", s.LastCaller(), "robot")
}

func TestTheProbeTellsWhatAServerOffersAndRegistersNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	type offer struct {
		SignIn           bool `json:"sign_in"`
		RegistersClients bool `json:"registers_clients"`
	}
	member := s.Owner.NewMember("member")
	probe := func(address string) apptest.Reply {
		return member.Post(apptest.PersonalConnections+"/probe", object{"url": " " + address + "\n"})
	}

	assert.Equal(t, "a provider that registers", apptest.As[offer](probe(s.Server.URL), 200), offer{true, true})
	s.Provider.Change(func(o *oauthserver.Options) { o.NoRegistration = true })
	assert.Equal(t, "one that does not", apptest.As[offer](probe(s.Server.URL), 200), offer{true, false})
	assert.Equal(t, "an open server", apptest.As[offer](probe(mcpserver.New(t, mcpserver.Options{}).URL), 200), offer{})
	probe(apptest.Shared(t).URL).Invalid("url", "127.0.0.1")
	assert.Equal(t, "the registrations", len(s.Provider.Requests(oauthserver.Registration)), 0)
}

func TestTheClientDocumentIsServedToAnyone(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	assert.Contains(t, sluice.Anonymous(t).Page("/oauth/client.json").Want(200).Body,
		sluice.URL+"/oauth/client.json", sluice.URL+"/oauth/callback")
}

func TestNoTokenCodeOrArgumentIsAnywhereInTheClear(t *testing.T) {
	t.Parallel()
	const argument = "marker-argument-90d1"
	sluice := apptest.Start(t, "SLUICE_LOG_LEVEL=debug")
	s := sluice.Administrator(t).NewProtectedScene(oauthserver.Options{AuthMethods: []string{"client_secret_post"}})
	s.Provider.AddClient("stored", "marker-client-secret-17aa")
	s.AddWikiService(t, "writes")
	var replies []string
	seen := func(r apptest.Reply) apptest.Reply { replies = append(replies, r.Body); return r }
	seen(s.Owner.Put("/mcp-catalog/wiki/oauth-client",
		object{"client_id": "stored", "client_secret": "marker-client-secret-17aa"})).Want(200)
	own := s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, object{"catalog_key": "wiki"})
	s.Connection = s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.NewConnectionFields())
	waiting := s.Owner.StartSignIn(apptest.OrganizationConnections, s.SameConnectionFields())
	s.Provider.Consent(t, waiting.AuthorizationURL, "second")

	s.Provider.ExpireTokens()
	s.Server.OnCall(func(c *mcpserver.Call) { c.Error(-32000, "refused "+c.Header.Get("Authorization")) })
	held := apptest.As[apptest.Call](s.Owner.Submit(s.Agent, "wiki_write", `{"text":"`+argument+`"}`), 202)
	s.Owner.Approve(held)
	assert.Contains(t, string(s.Owner.AwaitCall(held, "failed").Result), "refused Bearer [secret]")
	s.Provider.RevokeGrants()
	seen(s.Owner.Post(apptest.OrganizationConnections+"/"+s.Connection.ID+"/test", object{}))
	for _, path := range []string{apptest.OrganizationConnections, apptest.PersonalConnections, "/mcp-catalog/wiki", "/me/export", "/audit-events", "/sign-ins/" + waiting.ID} {
		seen(s.Owner.Get(path)).Want(200)
	}
	seen(s.Owner.Page("/mcp-servers/you/" + own.ID)).Want(200)
	s.Provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(w http.ResponseWriter, _ oauthserver.Kind, _ *http.Request) bool { w.WriteHeader(503); return true }
	})
	s.Owner.Delete(apptest.PersonalConnections + "/" + own.ID).Want(204)

	link, err := url.Parse(waiting.AuthorizationURL)
	assert.NoError(t, err)
	secrets := append(s.Provider.Secrets(), argument, link.Query().Get("state"), oauthserver.Prose)
	if len(secrets) < 15 {
		t.Fatalf("only these secrets were planted: %v", secrets)
	}
	assert.NotContains(t, strings.Join(replies, "\n"), secrets...)
	sluice.WantNoLeak(t, append(sluice.Query(t, "SELECT id::text FROM revocations"), held.ID, waiting.ID), secrets...)
}

func TestWiderScopesAddUpAndATestLetsOneGo(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none",
		oauthserver.Options{}, object{"oauth": object{"scopes": []string{"a"}}})
	demand := func(scope string) {
		s.Provider.Change(func(o *oauthserver.Options) { o.CallScope = scope })
		s.Read("failed")
	}
	for _, scope := range []string{"b", "c"} {
		demand(scope)
		s.Connection = s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	}
	assert.Equal(t, "the scopes", s.Connection.SignIn.Scopes, []string{"a", "b", "c"})

	demand("unobtainable")
	s.Owner.Check(s.Connection)
	assert.NotContains(t, s.Owner.StartSignIn(apptest.OrganizationConnections, s.SameConnectionFields()).AuthorizationURL,
		"unobtainable")
}

func TestAnUnfinishedSignInKeepsItsClientAndItsGates(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewProtectedScene(oauthserver.Options{NoRegistration: true})
	s.Provider.AddClient("by-hand", "shown-once")
	details := apptest.Merge(s.NewConnectionFields(), object{"client_id": "by-hand", "client_secret": "shown-once"})
	s.Connection.ID = s.Owner.StartSignIn(apptest.OrganizationConnections, details).ConnectionID
	s.ChangeConnection(object{"allowed_tools": []string{"read"}})
	s.Agent = s.Owner.Publish(apptest.Bind(s.Connection, "none"))

	s.Owner.Post(apptest.OrganizationConnections+"/oauth/start", details).Refused(409, "already binds")
	s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	s.Bot.MCP(s.Agent, apptest.NewEra).WantTools("notes_read")
}
