package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

func TestASignInSurvivesACrashWhileThePersonIsAtTheProvider(t *testing.T) {
	t.Parallel()
	sluice := newInstance(t, usualSettings, []string{"SLUICE_DATA_DIR=" + dataDir(t)}).runFor(t)
	s := sluice.administrator(t).protectedScene(oauthserver.Options{})
	started := s.owner.startSignIn(organization, s.details())
	equal(t, "the connection meanwhile", s.owner.connection(organization, started.ConnectionID).LastStatus, "needs_authorization")

	sluice.kill()
	callback := s.provider.Consent(t, started.AuthorizationURL, "first")
	sluice.run(t)

	equal(t, "the sign-in", s.owner.finishSignIn(callback), signInOutcome{Status: "succeeded"})
	s.agent = s.owner.publish(bind(s.owner.connection(organization, started.ConnectionID), "none"))
	s.lookUp("succeeded")
}

func TestOnlyItsStarterFinishesASignInAndTheCodeIsSpentOnce(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	started := s.owner.startSignIn(organization, s.details())
	callback := s.provider.Consent(t, started.AuthorizationURL, "first")

	contains(t, s.owner.member("admin").comeBack(callback).want(403).Body, "Someone else started")
	for _, stranger := range []*client{shared(t).nobody(t), s.bot} {
		contains(t, stranger.comeBack(callback+"&aliased").want(303).Header.Get("Location"), "/sign-in?next=")
	}
	s.owner.comeBack(strings.Replace(callback, "state=", "state=x", 1)).want(404)
	equal(t, "the exchanges so far", len(s.provider.Requests(oauthserver.AuthorizationCode)), 0)

	processes := []*instance{shared(t), sharedReplica(t)}
	for _, r := range together(10, func(i int) reply { return s.owner.on(processes[i%2]).comeBack(callback) }) {
		contains(t, s.owner.page(r.want(303).Header.Get("Location")).Body, "Signed in. The server answers.")
	}
	equal(t, "the exchanges", len(s.provider.Requests(oauthserver.AuthorizationCode)), 1)
	contains(t, s.owner.get("/audit-events").Body, "start_connection_sign_in", "authorize_connection", "only they can finish")
	finished(t, "consent/"+started.ID, "succeeded")
}

func TestASignInExpires(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.organization(t).protectedScene(oauthserver.Options{})
	began := time.Now()
	late, abandoned := s.owner.startSignIn(organization, s.details()), s.owner.startSignIn(organization, s.details())
	equal(t, "the connection of a second try", abandoned.ConnectionID, late.ConnectionID)
	const lastsTenMinutes = "SELECT (expires_at - interval '10 minutes' BETWEEN $2 AND now())::text FROM consents WHERE id = $1"
	equal(t, "whether it lasts 10 minutes", sluice.query(t, lastsTenMinutes, abandoned.ID, began), []string{"true"})
	sluice.query(t, "UPDATE consents SET expires_at = now() - interval '2 minutes' WHERE connection_id = $1", late.ConnectionID)

	outcome := s.owner.finishSignIn(s.provider.Consent(t, late.AuthorizationURL, "first"))
	equal(t, "the late sign-in", outcome.Status, "expired")
	sluice.runNow(t, "Housekeeping")
	finished(t, "consent/"+abandoned.ID, "expired")
	equal(t, "what is kept of them", sluice.query(t, "SELECT status || ' ' || (secret IS NULL) FROM consents WHERE connection_id = $1", late.ConnectionID),
		[]string{"expired true", "expired true"})
	equal(t, "the exchanges", len(s.provider.Requests(oauthserver.AuthorizationCode)), 0)
}

func TestSigningInAgainKeepsTheOldCredentialUntilTheNewOneLands(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("writes", oauthserver.Options{})
	held := s.hold(`{}`)

	s.provider.Change(func(o *oauthserver.Options) { o.Deny = true })
	denied := s.owner.finishSignIn(s.provider.Consent(t, s.owner.startSignIn(organization, s.again()).AuthorizationURL, "second"))
	equal(t, "the denied sign-in", denied, signInOutcome{"failed", "Asking for consent failed. Access was denied at the provider."})
	s.provider.Change(func(o *oauthserver.Options) { o.Deny = false })
	started := s.owner.startSignIn(organization, s.again())
	s.lookUp("succeeded")
	equal(t, "the account and the held call meanwhile", []string{s.lastCaller(), s.bot.read(held.ID).Status}, []string{"first", "awaiting_approval"})

	s.owner.finishSignIn(s.provider.Consent(t, started.AuthorizationURL, "second"))
	s.lookUp("succeeded")
	equal(t, "the account", s.lastCaller(), "second")
	contains(t, s.bot.await(held, "cancelled").Error, "credential changed")
	s.effects()
}

func TestASignInLandsOnlyIfAllThatItBeganWithHolds(t *testing.T) {
	t.Parallel()
	for words, change := range map[string]func(s *oauthScene, starter *client){
		"URL or credential changed": func(s *oauthScene, _ *client) {
			s.change(object{"url": s.server.URL + "?tenant=other"})
			s.change(object{"url": s.server.URL})
		},
		"was deleted": func(s *oauthScene, _ *client) { s.owner.delete(organization + "/" + s.connection.ID).want(204) },
		"mcp:manage": func(s *oauthScene, starter *client) {
			s.owner.patch("/members/"+starter.ID, object{"role": "member"}).want(200)
		},
		"no such connection": func(s *oauthScene, _ *client) {
			s.owner.put(organization+"/"+s.connection.ID+"/sharing", object{"everyone": false}).want(200)
		},
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
			starter := s.owner.member("builder")
			callback := s.provider.Consent(t, starter.startSignIn(organization, s.again()).AuthorizationURL, "second")
			change(s, starter)

			outcome := starter.finishSignIn(callback)
			equal(t, "the sign-in", outcome.Status, "failed")
			contains(t, outcome.Error, words)
			equal(t, "the grants of theirs", shared(t).query(t, "SELECT id::text FROM grants WHERE authorized_by = $1", starter.ID), []string{})
		})
	}
}

func TestAFailedSignInNamesItsStepAndNeverQuotesTheProvider(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{RefuseRegistration: true})
	start := func(fields object) reply {
		return s.owner.post(organization+"/oauth/start", merge(s.details(), fields))
	}

	refused := start(object{})
	refused.invalid("client_id", "Registering with the provider failed", shared(t).URL+"/oauth/callback")
	lacks(t, refused.Body, oauthserver.Prose)
	start(object{"url": mcpserver.New(t, mcpserver.Options{}).URL}).invalid("url", "publishes no OAuth metadata")
	start(object{"client_secret": "alone"}).invalid("client_id")
	start(object{"oauth": object{"scopes": []string{`a"b`}}}).invalid("oauth.scopes")
	equal(t, "the number of connections", as[list[connection]](s.owner.get(organization), 200).Total, 0)

	s.provider.AddClient("by-hand", "right")
	started := as[signIn](start(object{"client_id": "by-hand", "client_secret": "wrong"}), 200)
	outcome := s.owner.finishSignIn(s.provider.Consent(t, started.AuthorizationURL, "first"))
	contains(t, outcome.Error, "Exchanging the code for a token failed", "invalid_client")
	lacks(t, outcome.Error, oauthserver.Prose)

	s.connection = s.owner.signInAs("first", s.provider, organization, merge(s.details(), object{"client_id": " by-hand ", "client_secret": "right\n"}))
	equal(t, "the client of the next sign-in", s.owner.signInAs("second", s.provider, organization, s.again()).SignIn.ClientID, "by-hand")
	start(object{}).refused(409, "notes")
	start(s.again()).invalid("connection_id")
}

func TestAnAnswerFromAnotherIssuerIsNotExchanged(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	callback := s.provider.Consent(t, s.owner.startSignIn(organization, s.details()).AuthorizationURL, "first")

	contains(t, s.owner.finishSignIn(strings.Replace(callback, "iss=", "iss=x", 1)).Error, "another provider")
	equal(t, "the sign-in, with the right answer too late", s.owner.finishSignIn(callback).Status, "failed")
	equal(t, "the exchanges", len(s.provider.Requests(oauthserver.AuthorizationCode)), 0)
}

func TestAnExchangeOutlastsAHiccupAtTheProvider(t *testing.T) {
	t.Parallel()
	var hiccupped atomic.Bool
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{Intercept: func(w http.ResponseWriter, kind oauthserver.Kind, _ *http.Request) bool {
		if kind != oauthserver.AuthorizationCode || hiccupped.Swap(true) {
			return false
		}
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	}})
	s.lookUp("succeeded")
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
			s := shared(t).organization(t).oauthScene("none", odd.provider, object{"oauth": merge(object{}, odd.settings)})
			for round := range 2 {
				s.lookUp("succeeded")
				equal(t, "the refreshes", s.refreshes(), round)
				s.provider.ExpireTokens()
			}
			s.lookUp("succeeded")
		})
	}
}

func TestAClientThatTheProviderForgotIsRegisteredAgain(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	s.provider.ForgetClients()
	s.provider.ExpireTokens()
	contains(t, s.lookUp("failed").Error, "invalid_client")

	s.owner.signInAs("first", s.provider, organization, s.again())
	s.lookUp("succeeded")
}

func TestAServerThatChallengesOnlyACallIsOfferedASignIn(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{ChallengeCallsOnly: true})
	contains(t, s.owner.post(mine+"/probe", object{"url": s.server.URL}).Body, `"sign_in":true`)
	s.connection = s.owner.connect("notes", s.server.URL)
	s.agent = s.owner.publish(bind(s.connection, "none"))
	equal(t, "the status before any call", s.status(), "ok")

	contains(t, s.lookUp("failed").Error, "/mcp-servers?authorize="+s.connection.ID)
	equal(t, "the status", s.status(), "needs_authorization")
	equal(t, "the status once signed in", s.owner.signInAs("first", s.provider, organization, s.again()).LastStatus, "ok")
	s.lookUp("succeeded")
}

func TestACallThatNeedsAWiderScopeOffersASignInForBoth(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{Scopes: []string{"list"}, CallScope: "call"})

	contains(t, s.lookUp("failed").Error, "wider access", "/mcp-servers?authorize="+s.connection.ID, "did not run")
	equal(t, "the status", s.status(), "needs_authorization")
	s.bot.mcp(s.agent, newEra).serves("notes_read", "notes_write")
	equal(t, "the scopes", s.owner.signInAs("first", s.provider, organization, s.again()).SignIn.Scopes, []string{"list", "call"})
	s.lookUp("succeeded")
	equal(t, "the refreshes", s.refreshes(), 0)
}

func TestClientCredentialsNeedNoPerson(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	s.provider.AddClient("robot", "its-secret")
	key, unattended := s.owner.key("mcp:manage"), merge(s.details(), object{"grant_type": "client_credentials"})
	key.post(organization+"/oauth/start", s.details()).refused(403, "signed-in person")
	key.post(organization+"/oauth/start", unattended).invalid("client_id")
	key.post(organization+"/oauth/start", merge(unattended, object{"client_id": "robot", "client_secret": "wrong"})).invalid("client_id", "invalid_client")
	s.owner.post(mine+"/oauth/start", unattended).invalid("grant_type")

	started := key.startSignIn(organization, merge(unattended, object{"client_id": "robot", "client_secret": "its-secret"}))
	s.connection = s.owner.connection(organization, started.ConnectionID)
	equal(t, "the link and the status", []string{started.AuthorizationURL, s.connection.LastStatus}, []string{"", "ok"})
	s.agent = s.owner.publish(bind(s.connection, "none"))
	s.provider.ExpireTokens()
	s.lookUp("succeeded")
	equal(t, "the account", s.lastCaller(), "robot")
}

func TestTheProbeTellsWhatAServerOffersAndRegistersNothing(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	type offer struct {
		SignIn           bool `json:"sign_in"`
		RegistersClients bool `json:"registers_clients"`
	}
	member := s.owner.member("member")
	probe := func(address string) reply { return member.post(mine+"/probe", object{"url": " " + address + "\n"}) }

	equal(t, "a provider that registers", as[offer](probe(s.server.URL), 200), offer{true, true})
	s.provider.Change(func(o *oauthserver.Options) { o.NoRegistration = true })
	equal(t, "one that does not", as[offer](probe(s.server.URL), 200), offer{true, false})
	equal(t, "an open server", as[offer](probe(mcpserver.New(t, mcpserver.Options{}).URL), 200), offer{})
	probe(shared(t).URL).invalid("url", "127.0.0.1")
	equal(t, "the registrations", len(s.provider.Requests(oauthserver.Registration)), 0)
}

func TestTheClientDocumentIsServedToAnyone(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	contains(t, sluice.nobody(t).page("/oauth/client.json").want(200).Body, sluice.URL+"/oauth/client.json", sluice.URL+"/oauth/callback")
}

func TestNoTokenCodeOrArgumentIsAnywhereInTheClear(t *testing.T) {
	t.Parallel()
	const argument = "marker-argument-90d1"
	sluice := start(t, "SLUICE_LOG_LEVEL=debug")
	s := sluice.administrator(t).protectedScene(oauthserver.Options{AuthMethods: []string{"client_secret_post"}})
	s.provider.AddClient("stored", "marker-client-secret-17aa")
	s.service(t, "writes")
	var replies []string
	seen := func(r reply) reply { replies = append(replies, r.Body); return r }
	seen(s.owner.put("/mcp-catalog/wiki/oauth-client", object{"client_id": "stored", "client_secret": "marker-client-secret-17aa"})).want(200)
	own := s.owner.signInAs("first", s.provider, mine, object{"catalog_key": "wiki"})
	s.connection = s.owner.signInAs("first", s.provider, organization, s.details())
	waiting := s.owner.startSignIn(organization, s.again())
	s.provider.Consent(t, waiting.AuthorizationURL, "second")

	s.provider.ExpireTokens()
	s.server.OnCall(func(c *mcpserver.Call) { c.Error(-32000, "refused "+c.Header.Get("Authorization")) })
	held := as[call](s.owner.submit(s.agent, "wiki_write", `{"text":"`+argument+`"}`), 202)
	s.owner.approve(held)
	contains(t, string(s.owner.await(held, "failed").Result), "refused Bearer [secret]")
	s.provider.RevokeGrants()
	seen(s.owner.post(organization+"/"+s.connection.ID+"/test", object{}))
	for _, path := range []string{organization, mine, "/mcp-catalog/wiki", "/me/export", "/audit-events", "/sign-ins/" + waiting.ID} {
		seen(s.owner.get(path)).want(200)
	}
	seen(s.owner.page("/mcp-servers/you/" + own.ID)).want(200)
	s.provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(w http.ResponseWriter, _ oauthserver.Kind, _ *http.Request) bool { w.WriteHeader(503); return true }
	})
	s.owner.delete(mine + "/" + own.ID).want(204)

	link, err := url.Parse(waiting.AuthorizationURL)
	must(t, err)
	secrets := append(s.provider.Secrets(), argument, link.Query().Get("state"), oauthserver.Prose)
	if len(secrets) < 15 {
		t.Fatalf("only these secrets were planted: %v", secrets)
	}
	lacks(t, strings.Join(replies, "\n"), secrets...)
	sluice.keeps(t, append(sluice.query(t, "SELECT id::text FROM revocations"), held.ID, waiting.ID), secrets...)
}

func TestWiderScopesAddUpAndATestLetsOneGo(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{}, object{"oauth": object{"scopes": []string{"a"}}})
	demand := func(scope string) {
		s.provider.Change(func(o *oauthserver.Options) { o.CallScope = scope })
		s.lookUp("failed")
	}
	for _, scope := range []string{"b", "c"} {
		demand(scope)
		s.connection = s.owner.signInAs("first", s.provider, organization, s.again())
	}
	equal(t, "the scopes", s.connection.SignIn.Scopes, []string{"a", "b", "c"})

	demand("unobtainable")
	s.owner.check(s.connection)
	lacks(t, s.owner.startSignIn(organization, s.again()).AuthorizationURL, "unobtainable")
}

func TestAnUnfinishedSignInKeepsItsClientAndItsGates(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{NoRegistration: true})
	s.provider.AddClient("by-hand", "shown-once")
	details := merge(s.details(), object{"client_id": "by-hand", "client_secret": "shown-once"})
	s.connection.ID = s.owner.startSignIn(organization, details).ConnectionID
	s.change(object{"allowed_tools": []string{"read"}})
	s.agent = s.owner.publish(bind(s.connection, "none"))

	s.owner.post(organization+"/oauth/start", details).refused(409, "already binds")
	s.owner.signInAs("first", s.provider, organization, s.again())
	s.bot.mcp(s.agent, newEra).serves("notes_read")
}
