package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// answerRefreshes has the provider give each refresh to the handler. With nil, the provider answers as usual again.
func (s *oauthScene) answerRefreshes(handler http.HandlerFunc) {
	s.provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(w http.ResponseWriter, kind oauthserver.Kind, r *http.Request) bool {
			if handler == nil || kind != oauthserver.RefreshToken {
				return false
			}
			handler(w, r)
			return true
		}
	})
}

func withStatus(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// mendProvider has the provider work again, and ends the pause before Sluice's next try.
func (s *oauthScene) mendProvider() {
	s.answerRefreshes(nil)
	s.owner.instance.query(s.owner.t, "UPDATE grants SET retry_at = now() WHERE connection_id = $1", s.connection.ID)
}

// checkUntil tests the connection until its outage has the cause, or with "" until it has no outage.
func (s *scene) checkUntil(cause string) {
	s.owner.t.Helper()
	testkit.Eventually(s.owner.t, fmt.Sprintf("the cause of the outage to be %q", cause), func() bool {
		s.owner.check(s.connection)
		return s.owner.health(s.connection).DownCause == cause
	})
}

// ageFailure makes the connection's latest failed check older, by an SQL interval.
func (s *scene) ageFailure(by string) {
	s.owner.t.Helper()
	s.owner.instance.query(s.owner.t, "UPDATE health SET struck_at = struck_at - $2::interval WHERE connection_id = $1", s.connection.ID, by)
}

func TestASweepReportsAProvidersOutageAndItsEnd(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).oauthScene("none", oauthserver.Options{})
	s.answerRefreshes(withStatus(503))

	sluice.age(t, s.connection, nearExpiry)
	sluice.sweep(t)
	equal(t, "the outages while the token lasts", s.owner.outages(s.connection), []outage{})

	sluice.age(t, s.connection, pastExpiry)
	sluice.sweep(t)
	h := s.owner.health(s.connection)
	if h.DownCause != "provider" || *h.Uptime >= 1 {
		t.Fatalf("the cause is %q and the uptime %v, want an outage of the provider", h.DownCause, *h.Uptime)
	}
	sluice.sweep(t)
	alert := s.owner.hears("mcp_server_down")[0]
	equal(t, "the alert", alert.Title, "The sign-in provider of notes is failing")
	contains(t, alert.Body, "Refreshing the token failed", "503")
	b := sluice.browser(t).become(s.owner)
	b.open("/mcp-servers/health", 200)
	b.sees("Provider down")
	b.press("notes", 200)
	b.sees("The sign-in provider", "503", "Ongoing")

	// A refresh that the provider has already failed may still begin another pause.
	testkit.Eventually(t, "a sweep that ends the outage", func() bool {
		s.mendProvider()
		sluice.sweep(t)
		return s.owner.health(s.connection).DownSince == ""
	})
	equal(t, "the recovery", s.owner.hears("mcp_server_down", "mcp_server_recovered")[1].Title, "notes can be used again")
	equal(t, "the cause afterwards", s.owner.health(s.connection).DownCause, "")
	s.lookUp("succeeded")
}

func TestACallReportsEachWayInWhichAProviderFails(t *testing.T) {
	t.Parallel()
	for name, handler := range map[string]http.HandlerFunc{
		"a 503":             withStatus(503),
		"a 429":             withStatus(429),
		"a firewall's 403":  withStatus(403),
		"a page of HTML":    func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>"+oauthserver.Prose) },
		"a dropped request": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
			s.answerRefreshes(handler)
			s.provider.ExpireTokens()

			s.lookUp("failed")

			alert := s.owner.hears("mcp_server_down")[0]
			contains(t, alert.Title, "sign-in provider")
			lacks(t, alert.Body, oauthserver.Prose)
			testkit.Eventually(t, "a good check", func() bool {
				s.mendProvider()
				return s.owner.check(s.connection).OK
			})
			s.owner.hears("mcp_server_down", "mcp_server_recovered")
		})
	}
}

func TestAProviderThatHangsIsAnOutageOfTheProvider(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	processes, released := []*instance{shared(t), sharedReplica(t)}, make(chan struct{})
	s.answerRefreshes(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			w.WriteHeader(http.StatusGatewayTimeout)
		case <-r.Context().Done():
		}
	})
	shared(t).age(t, s.connection, pastExpiry)

	// One process waits for the provider, and the other for the lease of the first.
	for _, r := range together(2, func(i int) reply { return s.owner.on(processes[i]).post(organization+"/"+s.connection.ID+"/test", nil) }) {
		contains(t, as[checkResult](r, 200).Error, "Its provider had not answered.")
	}
	equal(t, "the failed checks", s.owner.health(s.connection).failedChecks(), 2)

	close(released)
	s.checkUntil("provider")
	contains(t, s.owner.hears("mcp_server_down")[0].Title, "sign-in provider")
}

func TestAProviderThatSluiceMayNotReachIsAnOutageOfTheProvider(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).oauthScene("none", oauthserver.Options{})
	sluice.stop(t)
	sluice.age(t, s.connection, pastExpiry)
	sluice.settings = append(sluice.settings, fmt.Sprint("OUTBOUND_LOOPBACK_PORTS=", s.server.Port))
	sluice.run(t)

	sluice.sweep(t)

	equal(t, "the cause", s.owner.health(s.connection).DownCause, "provider")
	equal(t, "the requests that reached the provider", s.refreshes(), 0)
}

func TestAnOutageFollowsItsCause(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	s.server.Stop()
	s.answerRefreshes(withStatus(503))
	shared(t).age(t, s.connection, pastExpiry)
	s.checkUntil("provider")
	since := s.owner.health(s.connection).DownSince

	s.mendProvider()
	s.checkUntil("server")
	equal(t, "the second alert", s.owner.hears("mcp_server_down", "mcp_server_down")[1].Title, "notes is not answering")
	equal(t, "the outage's start", s.owner.health(s.connection).DownSince, since)

	s.server.Restart()
	s.checkUntil("")
	s.owner.hears("mcp_server_down", "mcp_server_down", "mcp_server_recovered")
	equal(t, "the number of outages", len(s.owner.outages(s.connection)), 1)
}

func TestASignInThatWasRefusedIsAnOutageUntilTheNext(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	later := s.owner.startSignIn(organization, object{"name": "later", "url": s.server.URL})
	s.owner.check(connection{ID: later.ConnectionID})
	equal(t, "the outages before a first sign-in", s.owner.outages(connection{ID: later.ConnectionID}), []outage{})
	s.provider.RevokeGrants()

	s.lookUp("failed")

	testkit.Eventually(t, "the outage", func() bool { return s.owner.health(s.connection).DownCause == "credential" })
	s.owner.hears("authorization_needed")
	page := s.owner.page("/mcp-servers/" + s.connection.ID + "/health").want(200).Body
	contains(t, page, "The credential", "invalid_grant")

	s.owner.signInAs("first", s.provider, organization, s.again())
	equal(t, "the recovery", s.owner.hears("authorization_needed", "mcp_server_recovered")[1].Title, "notes can be used again")
}

func TestAnUnreadableCredentialIsAnOutageUntilOneWorks(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Token: "the-token"})
	shared(t).query(t, "UPDATE connections SET credential = 'damaged' WHERE id = $1", s.connection.ID)
	s.owner.check(s.connection)
	equal(t, "the cause", s.owner.health(s.connection).DownCause, "credential")

	s.change(object{"auth_token": "a-wrong-token"})
	equal(t, "the cause with a token that the server refuses", s.owner.health(s.connection).DownCause, "credential")

	s.change(object{"auth_token": "the-token"})
	equal(t, "the cause with the right token", s.owner.health(s.connection).DownCause, "")
	s.owner.hears("authorization_needed", "authorization_needed", "mcp_server_recovered")
}

func TestTheRecoveryOfAServerThatRefusesAccessSaysSo(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.server.Stop()
	s.checkUntil("server")

	s.server.Change(func(o *mcpserver.Options) { o.Token = "a-new-token" })
	s.server.Restart()
	s.checkUntil("")

	recovery := s.owner.hears("mcp_server_down", "authorization_needed", "mcp_server_recovered")[2]
	contains(t, recovery.Body, "still needs authorization")
}

func TestARateLimitIsAnOutageOnlyIfItLasts(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, _ *mcpserver.Request) bool {
			w.WriteHeader(http.StatusTooManyRequests)
			return true
		}
	})
	s.owner.check(s.connection)
	s.ageFailure("1 minute")
	s.owner.check(s.connection)
	equal(t, "the cause after a minute", s.owner.health(s.connection).DownCause, "")

	s.ageFailure("14 minutes")
	s.owner.check(s.connection)
	equal(t, "the cause at the next sweep", s.owner.health(s.connection).DownCause, "server")
}

func TestADatabaseThatFailsARefreshIsNobodysOutage(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).oauthScene("none", oauthserver.Options{})
	sluice.query(t, `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE connection_failure; END $$`)
	sluice.query(t, "CREATE TRIGGER outage BEFORE UPDATE OF claimed_until ON grants FOR EACH ROW EXECUTE FUNCTION fail()")
	sluice.age(t, s.connection, pastExpiry)

	contains(t, s.owner.check(s.connection).Error, "could not use its database")

	equal(t, "the failed checks", s.owner.health(s.connection).failedChecks(), 0)
	s.owner.hears()
}
