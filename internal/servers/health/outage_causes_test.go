package health_test

import (
	"fmt"
	"net/http"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// checkUntil tests the connection until its outage has the cause, or with "" until it has no outage.
func checkUntil(s *apptest.Scene, cause string) {
	s.Owner.T.Helper()
	testkit.Eventually(s.Owner.T, fmt.Sprintf("the cause of the outage to be %q", cause), func() bool {
		s.Owner.Check(s.Connection)
		return s.Owner.Health(s.Connection).DownCause == cause
	})
}

// ageFailure makes the connection's latest failed check older, by an SQL interval.
func ageFailure(s *apptest.Scene, by string) {
	s.Owner.T.Helper()
	s.Owner.Instance.Query(s.Owner.T, "UPDATE health SET struck_at = struck_at - $2::interval WHERE connection_id = $1",
		s.Connection.ID, by)
}

func TestACallReportsEachWayInWhichAProviderFails(t *testing.T) {
	t.Parallel()
	for name, handler := range map[string]http.HandlerFunc{
		"a 503":             apptest.WithStatus(503),
		"a 429":             apptest.WithStatus(429),
		"a firewall's 403":  apptest.WithStatus(403),
		"a page of HTML":    func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>"+oauthserver.Prose) },
		"a dropped request": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
			s.AnswerRefreshes(handler)
			s.Provider.ExpireTokens()

			s.Read("failed")

			alert := s.Owner.AwaitNotifications("mcp_server_down")[0]
			assert.Contains(t, alert.Title, "sign-in provider")
			assert.NotContains(t, alert.Body, oauthserver.Prose)
			testkit.Eventually(t, "a good check", func() bool {
				s.RepairProvider()
				return s.Owner.Check(s.Connection).OK
			})
			s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered")
		})
	}
}

func TestAProviderThatHangsIsAnOutageOfTheProvider(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	processes, released := []*apptest.Instance{apptest.Shared(t), apptest.SharedReplica(t)}, make(chan struct{})
	s.AnswerRefreshes(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			w.WriteHeader(http.StatusGatewayTimeout)
		case <-r.Context().Done():
		}
	})
	apptest.Shared(t).AgeToken(t, s.Connection, apptest.PastExpiry)

	// One process waits for the provider, and the other for the lease of the first.
	for _, r := range testkit.Together(2, func(i int) apptest.Reply {
		return s.Owner.On(processes[i]).Post(apptest.OrganizationConnections+"/"+s.Connection.ID+"/test", nil)
	}) {
		assert.Contains(t, apptest.As[apptest.CheckResult](r, 200).Error, "Its provider had not answered.")
	}
	assert.Equal(t, "the failed checks", s.Owner.Health(s.Connection).FailedChecks(), 2)

	close(released)
	checkUntil(s.Scene, "provider")
	assert.Contains(t, s.Owner.AwaitNotifications("mcp_server_down")[0].Title, "sign-in provider")
}

func TestAProviderThatSluiceMayNotReachIsAnOutageOfTheProvider(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	sluice.Stop(t)
	sluice.AgeToken(t, s.Connection, apptest.PastExpiry)
	sluice.Settings = append(sluice.Settings, fmt.Sprint("OUTBOUND_LOOPBACK_PORTS=", s.Server.Port))
	sluice.Start(t)

	sluice.Sweep(t)

	assert.Equal(t, "the cause", s.Owner.Health(s.Connection).DownCause, "provider")
	assert.Equal(t, "the requests that reached the provider", s.Refreshes(), 0)
}

func TestAnOutageFollowsItsCause(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	s.Server.Stop()
	s.AnswerRefreshes(apptest.WithStatus(503))
	apptest.Shared(t).AgeToken(t, s.Connection, apptest.PastExpiry)
	checkUntil(s.Scene, "provider")
	since := s.Owner.Health(s.Connection).DownSince

	s.RepairProvider()
	checkUntil(s.Scene, "server")
	assert.Equal(t, "the second alert",
		s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_down")[1].Title, "notes is not answering")
	assert.Equal(t, "the outage's start", s.Owner.Health(s.Connection).DownSince, since)

	s.Server.Restart()
	checkUntil(s.Scene, "")
	s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_down", "mcp_server_recovered")
	assert.Equal(t, "the number of outages", len(s.Owner.Outages(s.Connection)), 1)
}

func TestASignInThatWasRefusedIsAnOutageUntilTheNext(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("none", oauthserver.Options{})
	later := s.Owner.StartSignIn(apptest.OrganizationConnections, object{"name": "later", "url": s.Server.URL})
	s.Owner.Check(apptest.Connection{ID: later.ConnectionID})
	assert.Equal(t, "the outages before a first sign-in",
		s.Owner.Outages(apptest.Connection{ID: later.ConnectionID}), []apptest.Outage{})
	s.Provider.RevokeGrants()

	s.Read("failed")

	testkit.Eventually(t, "the outage", func() bool { return s.Owner.Health(s.Connection).DownCause == "credential" })
	s.Owner.AwaitNotifications("authorization_needed")
	page := s.Owner.Page("/mcp-servers/" + s.Connection.ID + "/health").Want(200).Body
	assert.Contains(t, page, "The credential", "invalid_grant")

	s.Owner.SignInAs("first", s.Provider, apptest.OrganizationConnections, s.SameConnectionFields())
	assert.Equal(t, "the recovery",
		s.Owner.AwaitNotifications("authorization_needed", "mcp_server_recovered")[1].Title, "notes can be used again")
}

func TestAnUnreadableCredentialIsAnOutageUntilOneWorks(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Token: "the-token"})
	apptest.Shared(t).Query(t, "UPDATE connections SET credential = 'damaged' WHERE id = $1", s.Connection.ID)
	s.Owner.Check(s.Connection)
	assert.Equal(t, "the cause", s.Owner.Health(s.Connection).DownCause, "credential")

	s.ChangeConnection(object{"auth_token": "a-wrong-token"})
	assert.Equal(t, "the cause with a token that the server refuses", s.Owner.Health(s.Connection).DownCause, "credential")

	s.ChangeConnection(object{"auth_token": "the-token"})
	assert.Equal(t, "the cause with the right token", s.Owner.Health(s.Connection).DownCause, "")
	s.Owner.AwaitNotifications("authorization_needed", "authorization_needed", "mcp_server_recovered")
}

func TestTheRecoveryOfAServerThatRefusesAccessSaysSo(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Server.Stop()
	checkUntil(s, "server")

	s.Server.Change(func(o *mcpserver.Options) { o.Token = "a-new-token" })
	s.Server.Restart()
	checkUntil(s, "")

	recovery := s.Owner.AwaitNotifications("mcp_server_down", "authorization_needed", "mcp_server_recovered")[2]
	assert.Contains(t, recovery.Body, "still needs authorization")
}

func TestARateLimitIsAnOutageOnlyIfItLasts(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, _ *mcpserver.Request) bool {
			w.WriteHeader(http.StatusTooManyRequests)
			return true
		}
	})
	s.Owner.Check(s.Connection)
	ageFailure(s, "1 minute")
	s.Owner.Check(s.Connection)
	assert.Equal(t, "the cause after a minute", s.Owner.Health(s.Connection).DownCause, "")

	ageFailure(s, "14 minutes")
	s.Owner.Check(s.Connection)
	assert.Equal(t, "the cause at the next sweep", s.Owner.Health(s.Connection).DownCause, "server")
}

func TestADatabaseThatFailsARefreshIsNobodysOutage(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	sluice.Query(t, `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE connection_failure; END $$`)
	sluice.Query(t, "CREATE TRIGGER outage BEFORE UPDATE OF claimed_until ON grants FOR EACH ROW EXECUTE FUNCTION fail()")
	sluice.AgeToken(t, s.Connection, apptest.PastExpiry)

	assert.Contains(t, s.Owner.Check(s.Connection).Error, "could not use its database")

	assert.Equal(t, "the failed checks", s.Owner.Health(s.Connection).FailedChecks(), 0)
	s.Owner.AwaitNotifications()
}
