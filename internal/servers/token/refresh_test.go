package token_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
	"sluice/internal/testkit/peers"
)

// stallProvider makes each refresh wait at the provider until it is released.
func stallProvider(s *apptest.OAuthScene) (arrived <-chan bool, release func()) {
	arrivals, released := make(chan bool, 100), make(chan struct{})
	s.Provider.Change(func(o *oauthserver.Options) {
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

func failEveryRequest(w http.ResponseWriter, _ oauthserver.Kind, _ *http.Request) bool {
	w.WriteHeader(http.StatusServiceUnavailable)
	return true
}

// awaitFirstRotation waits until a connection's token has been replaced exactly once.
func awaitFirstRotation(t *testing.T, c apptest.Connection) {
	t.Helper()
	testkit.Eventually(t, "the second version of the token", func() bool {
		return apptest.Shared(t).Query(t, "SELECT version::text FROM grants WHERE connection_id = $1", c.ID)[0] == "2"
	})
}

// endRefresh deletes a scene's connection, which must end its Refresh workflow.
func endRefresh(t *testing.T, s *apptest.OAuthScene, history string) {
	t.Helper()
	apptest.AwaitTimer(t, "refresh/"+s.Connection.ID)
	s.Owner.Delete(apptest.OrganizationConnections + "/" + s.Connection.ID).Want(204)
	apptest.AwaitWorkflow(t, "refresh/"+s.Connection.ID, history)
}

// callFromTwoProcesses has 100 callers call a tool at once. No call may fail.
func callFromTwoProcesses(t *testing.T, bot *apptest.Client, a apptest.Agent, tool string) {
	t.Helper()
	processes := []*apptest.Instance{apptest.Shared(t), apptest.SharedReplica(t)}
	for _, r := range testkit.Together(100, func(i int) apptest.Reply { return bot.On(processes[i%2]).Submit(a, tool, `{}`) }) {
		if c := apptest.As[apptest.Call](r, 200); c.Status != "succeeded" {
			t.Fatalf("a call is %s: %s", c.Status, c.Error)
		}
	}
}

func TestAHundredCallersInTwoProcessesMeetOneExpiryWithOneRefresh(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	s.Bot.On(apptest.SharedReplica(t)).Submit(s.Agent, "notes_read", `{}`).Want(200)

	s.Provider.ExpireTokens()
	callFromTwoProcesses(t, s.Bot, s.Agent, "notes_read")
	assert.Equal(t, "the refreshes after a 401", s.Refreshes(), 1)

	s.Provider.ExpireTokens()
	apptest.Shared(t).AgeToken(t, s.Connection, apptest.PastExpiry)
	callFromTwoProcesses(t, s.Bot, s.Agent, "notes_write")
	assert.Equal(t, "the refreshes after the stated time", s.Refreshes(), 2)
	assert.Equal(t, "the writes that ran", len(s.Server.Effects()), 100)
}

func TestACrowdMeetsAnExpiryAtOIDCProvider(t *testing.T) {
	t.Parallel()
	owner, provider := apptest.Shared(t).NewOrganization(t), peers.OIDCProvider(t)
	apptest.SharedReplica(t)
	started := owner.StartSignIn(apptest.OrganizationConnections, object{"name": "oidc", "url": provider.URL})
	assert.Equal(t, "the sign-in", owner.FinishSignIn(provider.Consent(t, started.AuthorizationURL, "first")),
		apptest.SignInOutcome{Status: "succeeded"})
	c := owner.Connection(apptest.OrganizationConnections, started.ConnectionID)
	apptest.Shared(t).AgeToken(t, c, apptest.PastExpiry)

	callFromTwoProcesses(t, owner.NewKey("agents:run"), owner.Publish(apptest.Bind(c, "none")), "oidc_whoami")
	assert.Equal(t, "what the provider did", provider.Counts(t), peers.OIDCCounts{Refreshes: 1})

	owner.Delete(apptest.OrganizationConnections + "/" + c.ID).Want(204)
	testkit.Eventually(t, "the revocation", func() bool { return provider.Counts(t).RevokedGrants == 1 })
}

func TestATokenNearItsExpiryIsUsedWhileTheWorkflowReplacesIt(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("writes", oauthserver.Options{})
	held := s.Hold(`{}`)
	arrived, release := stallProvider(s)
	apptest.Shared(t).AgeToken(t, s.Connection, apptest.NearExpiry)
	testkit.Eventually(t, "a refresh", func() bool { s.Read("succeeded"); return len(arrived) > 0 })
	s.Read("succeeded")
	release()

	awaitFirstRotation(t, s.Connection)
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	assert.Equal(t, "the refreshes", s.Refreshes(), 1)
	endRefresh(t, s, "ahead")
}

func TestIdleGrantsAreRenewedButNotADisabledOne(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	own := s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, s.NewConnectionFields())
	disabled := s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, object{"name": "off", "url": s.Server.URL})
	for _, c := range []apptest.Connection{disabled, s.Connection, own} {
		apptest.AwaitTimer(t, "refresh/"+c.ID)
	}
	s.Owner.Patch(apptest.OrganizationConnections+"/"+disabled.ID, object{"is_enabled": false}).Want(200)
	for _, c := range []apptest.Connection{disabled, s.Connection, own} {
		sluice.AgeToken(t, c, apptest.NearExpiry)
	}

	// The signal stands in for each workflow's timer.
	for _, c := range []apptest.Connection{disabled, s.Connection, own} {
		assert.NoError(t, apptest.TemporalClient(t).SignalWorkflow(t.Context(), "refresh/"+c.ID, "", "changed", nil))
	}
	apptest.AwaitWorkflow(t, "refresh/"+disabled.ID, "disabled")
	awaitFirstRotation(t, s.Connection)
	awaitFirstRotation(t, own)
	assert.Equal(t, "the refreshes", s.Refreshes(), 2)
}

func TestAnOutageAtTheProviderKeepsTheGrant(t *testing.T) {
	t.Parallel()
	for _, status := range []int{429, 503, 403} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("writes",
				oauthserver.Options{RefreshStatus: status, RetryAfter: "3600"})
			held := s.Hold(`{}`)
			s.Provider.ExpireTokens()
			for range 3 {
				assert.NotContains(t, s.Read("failed").Error, oauthserver.Prose, "authorize")
			}
			s.Owner.Check(s.Connection)
			assert.Equal(t, "the status and the refreshes", []any{s.Status(), s.Refreshes()}, []any{"error", 1})

			s.Provider.Change(func(o *oauthserver.Options) { o.RefreshStatus = 0 })
			apptest.Shared(t).Query(t, "UPDATE grants SET retry_at = now() WHERE connection_id = $1", s.Connection.ID)
			s.Owner.Approve(held)
			s.Bot.AwaitCall(held, "succeeded")
			assert.Equal(t, "the status", s.Status(), "ok")
		})
	}
}

func TestTheRefreshWorkflowBacksOffUntilTheProviderIsBack(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{RefreshStatus: 503})
	apptest.Shared(t).AgeToken(t, s.Connection, apptest.NearExpiry)
	testkit.Eventually(t, "a second try", func() bool { s.Read("succeeded"); return s.Refreshes() >= 2 })

	s.Provider.Change(func(o *oauthserver.Options) { o.RefreshStatus = 0 })
	awaitFirstRotation(t, s.Connection)
	endRefresh(t, s, "retried")
}

func TestARefusalEndsTheRefreshWorkflowAndAsksTheOwnerToSignIn(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	workflow := "refresh/" + s.Connection.ID
	apptest.AwaitTimer(t, workflow)
	s.Provider.RevokeGrants()
	apptest.Shared(t).AgeToken(t, s.Connection, apptest.NearExpiry)
	assert.NoError(t, apptest.TemporalClient(t).SignalWorkflow(t.Context(), workflow, "", "changed", nil))

	apptest.AwaitWorkflow(t, workflow, "refused")
	assert.Contains(t, s.Owner.AwaitNotifications("authorization_needed")[0].Body, "invalid_grant")

	s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	apptest.AwaitTimer(t, workflow)
}

func TestADefiniteRefusalNeedsANewSignIn(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("writes", oauthserver.Options{})
	link := "/mcp-servers?authorize=" + s.Connection.ID
	s.Provider.RevokeGrants()

	assert.Contains(t, s.Read("failed").Error, "invalid_grant", link)
	s.Read("failed")
	assert.Equal(t, "the status and the refreshes", []any{s.Status(), s.Refreshes()}, []any{"needs_authorization", 1})
	s.Bot.Submit(s.Agent, "notes_write", `{}`).Refused(409, link)
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.NewEra).Instructions(), link)

	s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	s.Read("succeeded")
}

func TestAServerThatRefusesEveryTokenCostsOneRefresh(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	s.Server.Change(func(o *mcpserver.Options) { o.Token = "none of the provider's" })
	for range 5 {
		assert.Contains(t, s.Read("failed").Error, "401")
		// However slow the test is, the pause that the first refusal began is not over.
		apptest.Shared(t).Query(t, "UPDATE grants SET retry_at = retry_at + interval '1 hour' WHERE connection_id = $1",
			s.Connection.ID)
	}
	assert.Equal(t, "the status and the refreshes", []any{s.Status(), s.Refreshes()}, []any{"needs_authorization", 1})

	s.Server.Change(func(o *mcpserver.Options) { o.Token = "" })
	s.Read("succeeded")
}

func TestACallerWhoGivesUpDoesNotCostTheRotatedToken(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{}, object{"timeout_seconds": 1})
	_, release := stallProvider(s)
	s.Provider.ExpireTokens()
	testkit.Eventually(t, "a call that gets as far as the refresh within its second", func() bool {
		return strings.Contains(s.Read("failed").Error, "still being renewed")
	})

	s.ChangeConnection(object{"timeout_seconds": int(testkit.Timeout / time.Second)})
	release()
	// The failed call began a check, which may have failed too and would be remembered.
	testkit.Eventually(t, "a good check", func() bool { return s.Owner.Check(s.Connection).OK })
	s.Read("succeeded")
	assert.Equal(t, "the refreshes", s.Refreshes(), 1)
}

func TestARotatedTokenIsStoredOncePostgresIsBack(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	sluice.Query(t, "CREATE SEQUENCE failed_commits")
	sluice.Query(t, `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
		IF nextval('failed_commits') <= 2 THEN RAISE connection_failure; END IF; RETURN NEW; END $$`)
	sluice.Query(t, "CREATE TRIGGER outage BEFORE UPDATE OF secret ON grants FOR EACH ROW EXECUTE FUNCTION fail()")
	for round := range 2 {
		s.Provider.ExpireTokens()
		s.Read("succeeded")
		assert.Equal(t, "the refreshes", s.Refreshes(), round+1)
	}
	assert.Equal(t, "the writes", sluice.Query(t, "SELECT last_value::text FROM failed_commits"), []string{"4"})
}

func TestAProviderThatHangsHoldsUpNeitherANewSignInNorADeletion(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	arrived, release := stallProvider(s)
	s.Provider.ExpireTokens()
	replies := make(chan apptest.Reply, 1)
	go func() { replies <- s.Bot.Submit(s.Agent, "notes_read", `{}`) }()
	testkit.Receive(t, "the refresh", arrived)

	s.Owner.SignInAs("second", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	s.Read("succeeded")
	s.Owner.Delete(apptest.OrganizationConnections + "/" + s.Connection.ID).Want(204)
	release()

	assert.Contains(t, testkit.Receive(t, "the reply", replies).Body, "replaced")
	testkit.Eventually(t, "both grants to be revoked", func() bool { return len(s.Provider.Requests(oauthserver.Revocation)) == 2 })
}

func TestNoTokenFollowsAMovedURL(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	elsewhere := mcpserver.New(t, mcpserver.Options{})

	assert.Equal(t, "the status", s.ChangeConnection(object{"url": elsewhere.URL}).LastStatus, "needs_authorization")
	s.Bot.Submit(s.Agent, "notes_read", `{}`).Refused(503, "not signed in")
	assert.Equal(t, "the requests at the new address", elsewhere.Count(), 0)
	assert.Equal(t, "the status, back at the old one",
		s.ChangeConnection(object{"url": s.Server.URL}).LastStatus, "needs_authorization")
}

func TestDeletingAConnectionRevokesItsLatestToken(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	s.Provider.ExpireTokens()
	s.Read("succeeded")
	release := make(chan struct{})
	s.Provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(http.ResponseWriter, oauthserver.Kind, *http.Request) bool { <-release; return false }
	})

	s.Owner.Delete(apptest.OrganizationConnections + "/" + s.Connection.ID).Want(204)
	const pending = "SELECT id::text FROM revocations WHERE organization_id = $1"
	revocation := apptest.Shared(t).Query(t, pending, s.Owner.OrganizationID)[0]
	close(release)

	apptest.AwaitWorkflow(t, "revoke/"+revocation, "plain")
	revoked, spent := s.Provider.Requests(oauthserver.Revocation)[0], s.Provider.Requests(oauthserver.RefreshToken)[0]
	if revoked.Get("token_type_hint") != "refresh_token" || revoked.Get("token") == spent.Get("refresh_token") {
		t.Errorf("%v was revoked, after %v was spent", revoked, spent)
	}
	assert.Equal(t, "what is kept", apptest.Shared(t).Query(t, pending, s.Owner.OrganizationID), []string{})
}
