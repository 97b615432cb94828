package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
	"sluice/internal/testkit/peers"
)

// age makes a connection's token due for renewal, and with "use_until" past its use, in every process.
func (s *instance) age(t testing.TB, of connection, column string) {
	t.Helper()
	s.query(t, "UPDATE grants SET renew_at = now(), "+column+" WHERE connection_id = $1", of.ID)
	s.query(t, "UPDATE deployment SET authority_version = authority_version + 1")
}

const (
	nearExpiry = "version = version"
	pastExpiry = "use_until = now()"
)

// stallProvider makes each refresh wait at the provider until it is released.
func (s *oauthScene) stallProvider() (arrived <-chan bool, release func()) {
	arrivals, released := make(chan bool, 100), make(chan struct{})
	s.provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, kind oauthserver.Kind, _ *http.Request) bool {
			if kind == oauthserver.RefreshToken {
				arrivals <- true
				<-released
			}
			return false
		}
	})
	return arrivals, func() { close(released) }
}

// crowd has 100 callers in two processes make a read at once, and none may fail.
func crowd(t *testing.T, bot *client, a agent, tool string) {
	t.Helper()
	processes := []*instance{shared(t), sharedReplica(t)}
	for _, r := range together(100, func(i int) reply { return bot.on(processes[i%2]).submit(a, tool, `{}`) }) {
		if c := as[call](r, 200); c.Status != "succeeded" {
			t.Fatalf("a call is %s: %s", c.Status, c.Error)
		}
	}
}

func TestAHundredCallersInTwoProcessesMeetOneExpiryWithOneRefresh(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	s.bot.on(sharedReplica(t)).submit(s.agent, "notes_read", `{}`).want(200)

	s.provider.ExpireTokens()
	crowd(t, s.bot, s.agent, "notes_read")
	equal(t, "the refreshes after a 401", s.refreshes(), 1)

	s.provider.ExpireTokens()
	shared(t).age(t, s.connection, pastExpiry)
	crowd(t, s.bot, s.agent, "notes_write")
	equal(t, "the refreshes after the stated time", s.refreshes(), 2)
	equal(t, "the writes that ran", len(s.server.Effects()), 100)
}

func TestACrowdMeetsAnExpiryAtOIDCProvider(t *testing.T) {
	t.Parallel()
	owner, provider := shared(t).organization(t), peers.OIDCProvider(t)
	sharedReplica(t)
	started := owner.startSignIn(organization, object{"name": "oidc", "url": provider.URL})
	equal(t, "the sign-in", owner.finishSignIn(provider.Consent(t, started.AuthorizationURL, "first")), signInOutcome{Status: "succeeded"})
	c := owner.connection(organization, started.ConnectionID)
	shared(t).age(t, c, pastExpiry)

	crowd(t, owner.key("agents:run"), owner.publish(bind(c, "none")), "oidc_whoami")
	equal(t, "what the provider did", provider.Counts(t), peers.OIDCCounts{Refreshes: 1})

	owner.delete(organization + "/" + c.ID).want(204)
	testkit.Eventually(t, "the revocation", func() bool { return provider.Counts(t).RevokedGrants == 1 })
}

func TestATokenNearItsExpiryIsUsedWhileTheWorkflowReplacesIt(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("writes", oauthserver.Options{})
	held := s.hold(`{}`)
	arrived, release := s.stallProvider()
	shared(t).age(t, s.connection, nearExpiry)
	testkit.Eventually(t, "a refresh", func() bool { s.lookUp("succeeded"); return len(arrived) > 0 })
	s.lookUp("succeeded")
	release()

	finished(t, "refresh/"+s.connection.ID+"/1", "ahead")
	s.owner.approve(held)
	s.bot.await(held, "succeeded")
	equal(t, "the refreshes", s.refreshes(), 1)
}

func TestTheScheduleRenewsIdleGrantsButNotADisabledOne(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.organization(t).oauthScene("none", oauthserver.Options{})
	own := s.owner.signInAs("first", s.provider, mine, s.details())
	disabled := s.owner.signInAs("first", s.provider, organization, object{"name": "off", "url": s.server.URL})
	s.owner.patch(organization+"/"+disabled.ID, object{"is_enabled": false}).want(200)
	for _, c := range []connection{disabled, s.connection, own} {
		sluice.age(t, c, nearExpiry)
	}

	finished(t, sluice.runNow(t, "RenewIdle"), "plain")
	finished(t, "refresh/"+s.connection.ID+"/1", "ahead")
	finished(t, "refresh/"+own.ID+"/1", "ahead")
	equal(t, "the refreshes", s.refreshes(), 2)
}

func TestAnOutageAtTheProviderKeepsTheGrant(t *testing.T) {
	t.Parallel()
	for _, status := range []int{429, 503, 403} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			t.Parallel()
			s := shared(t).organization(t).oauthScene("writes", oauthserver.Options{RefreshStatus: status, RetryAfter: "3600"})
			held := s.hold(`{}`)
			s.provider.ExpireTokens()
			for range 3 {
				lacks(t, s.lookUp("failed").Error, oauthserver.Prose, "authorize")
			}
			s.owner.check(s.connection)
			equal(t, "the status and the refreshes", []any{s.status(), s.refreshes()}, []any{"error", 1})

			s.provider.Change(func(o *oauthserver.Options) { o.RefreshStatus = 0 })
			shared(t).query(t, "UPDATE grants SET retry_at = now() WHERE connection_id = $1", s.connection.ID)
			s.owner.approve(held)
			s.bot.await(held, "succeeded")
			equal(t, "the status", s.status(), "ok")
		})
	}
}

func TestTheRefreshWorkflowBacksOffUntilTheProviderIsBack(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{RefreshStatus: 503})
	shared(t).age(t, s.connection, nearExpiry)
	testkit.Eventually(t, "a second try", func() bool { s.lookUp("succeeded"); return s.refreshes() >= 2 })

	s.provider.Change(func(o *oauthserver.Options) { o.RefreshStatus = 0 })
	finished(t, "refresh/"+s.connection.ID+"/1", "retried")
	equal(t, "the version", shared(t).query(t, "SELECT version::text FROM grants WHERE connection_id = $1", s.connection.ID), []string{"2"})
}

func TestADefiniteRefusalNeedsANewSignIn(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("writes", oauthserver.Options{})
	link := "/mcp-servers?authorize=" + s.connection.ID
	s.provider.RevokeGrants()

	contains(t, s.lookUp("failed").Error, "invalid_grant", link)
	s.lookUp("failed")
	equal(t, "the status and the refreshes", []any{s.status(), s.refreshes()}, []any{"needs_authorization", 1})
	s.bot.submit(s.agent, "notes_write", `{}`).refused(409, link)
	contains(t, s.bot.mcp(s.agent, newEra).instructions(), link)

	s.owner.signInAs("first", s.provider, organization, s.again())
	s.lookUp("succeeded")
}

func TestAServerThatRefusesEveryTokenCostsOneRefresh(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	s.server.Change(func(o *mcpserver.Options) { o.Token = "none of the provider's" })
	for range 5 {
		contains(t, s.lookUp("failed").Error, "401")
		// However slow the test is, the pause that the first refusal began is not over.
		shared(t).query(t, "UPDATE grants SET retry_at = retry_at + interval '1 hour' WHERE connection_id = $1", s.connection.ID)
	}
	equal(t, "the status and the refreshes", []any{s.status(), s.refreshes()}, []any{"needs_authorization", 1})

	s.server.Change(func(o *mcpserver.Options) { o.Token = "" })
	s.lookUp("succeeded")
}

func TestACallerWhoGivesUpDoesNotCostTheRotatedToken(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{}, object{"timeout_seconds": 1})
	_, release := s.stallProvider()
	s.provider.ExpireTokens()
	testkit.Eventually(t, "a call that gets as far as the refresh within its second", func() bool {
		return strings.Contains(s.lookUp("failed").Error, "still being renewed")
	})

	s.change(object{"timeout_seconds": int(patience / time.Second)})
	release()
	// The failed call began a check, which may have failed too and would be remembered.
	testkit.Eventually(t, "a good check", func() bool { return s.owner.check(s.connection).OK })
	s.lookUp("succeeded")
	equal(t, "the refreshes", s.refreshes(), 1)
}

func TestARotatedTokenIsStoredOncePostgresIsBack(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).oauthScene("none", oauthserver.Options{})
	sluice.query(t, "CREATE SEQUENCE failed_commits")
	sluice.query(t, `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
		IF nextval('failed_commits') <= 2 THEN RAISE connection_failure; END IF; RETURN NEW; END $$`)
	sluice.query(t, "CREATE TRIGGER outage BEFORE UPDATE OF secret ON grants FOR EACH ROW EXECUTE FUNCTION fail()")
	for round := range 2 {
		s.provider.ExpireTokens()
		s.lookUp("succeeded")
		equal(t, "the refreshes", s.refreshes(), round+1)
	}
	equal(t, "the writes", sluice.query(t, "SELECT last_value::text FROM failed_commits"), []string{"4"})
}

func TestARefreshIsTakenOverFromAProcessThatDied(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).oauthScene("none", oauthserver.Options{})
	elsewhere, arrived := s.bot.on(sluice.replica(t)), make(chan bool, 1)
	s.provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, _ oauthserver.Kind, r *http.Request) bool {
			arrived <- true
			<-r.Context().Done()
			return true
		}
	})
	s.provider.ExpireTokens()
	go s.bot.try("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_read"}`) //nolint:errcheck // It dies with Sluice.
	receive(t, "the refresh", arrived)

	sluice.kill()
	s.provider.Change(func(o *oauthserver.Options) { o.Intercept = nil })

	testkit.Eventually(t, "a read", func() bool { return as[call](elsewhere.submit(s.agent, "notes_read", `{}`), 200).Status == "succeeded" })
	equal(t, "the refreshes", s.refreshes(), 2)
}

func TestAProviderThatHangsHoldsUpNeitherANewSignInNorADeletion(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	arrived, release := s.stallProvider()
	s.provider.ExpireTokens()
	replies := make(chan reply, 1)
	go func() { replies <- s.bot.submit(s.agent, "notes_read", `{}`) }()
	receive(t, "the refresh", arrived)

	s.owner.signInAs("second", s.provider, organization, s.again())
	s.lookUp("succeeded")
	s.owner.delete(organization + "/" + s.connection.ID).want(204)
	release()

	contains(t, receive(t, "the reply", replies).Body, "replaced")
	testkit.Eventually(t, "both grants to be revoked", func() bool { return len(s.provider.Requests(oauthserver.Revocation)) == 2 })
}

func TestNoTokenFollowsAMovedURL(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	elsewhere := mcpserver.New(t, mcpserver.Options{})

	equal(t, "the status", s.change(object{"url": elsewhere.URL}).LastStatus, "needs_authorization")
	s.bot.submit(s.agent, "notes_read", `{}`).refused(503, "not signed in")
	equal(t, "the requests at the new address", elsewhere.Count(), 0)
	equal(t, "the status, back at the old one", s.change(object{"url": s.server.URL}).LastStatus, "needs_authorization")
}

func TestDeletingAConnectionRevokesItsLatestToken(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).oauthScene("none", oauthserver.Options{})
	s.provider.ExpireTokens()
	s.lookUp("succeeded")
	release := make(chan struct{})
	s.provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(http.ResponseWriter, oauthserver.Kind, *http.Request) bool { <-release; return false }
	})

	s.owner.delete(organization + "/" + s.connection.ID).want(204)
	const pending = "SELECT id::text FROM revocations WHERE organization_id = $1"
	revocation := shared(t).query(t, pending, s.owner.OrganizationID)[0]
	close(release)

	finished(t, "revoke/"+revocation, "plain")
	revoked, spent := s.provider.Requests(oauthserver.Revocation)[0], s.provider.Requests(oauthserver.RefreshToken)[0]
	if revoked.Get("token_type_hint") != "refresh_token" || revoked.Get("token") == spent.Get("refresh_token") {
		t.Errorf("%v was revoked, after %v was spent", revoked, spent)
	}
	equal(t, "what is kept", shared(t).query(t, pending, s.owner.OrganizationID), []string{})
}
