package signin_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
)

func TestASignInThatCannotBeReadFailsAndItsStarterIsTold(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	starter := s.Owner.NewMember("builder")
	started := starter.StartSignIn(apptest.OrganizationConnections, s.NewConnectionFields())
	apptest.AwaitTimer(t, "consent/"+started.ID)

	sluice.Query(t, "UPDATE consents SET secret = 'broken' WHERE id = $1", started.ID)
	assert.NoError(t, apptest.TemporalClient(t).SignalWorkflow(t.Context(), "consent/"+started.ID, "", "callback", nil))

	assert.Contains(t, starter.AwaitNotifications("work_failed")[0].Body, "could not finish the sign-in")
	assert.Contains(t, starter.Get("/sign-ins/"+started.ID).Want(200).Body, `"status":"failed"`, "could not finish")
	s.Owner.AwaitNotifications()
}

func TestSignInsAtAProviderThatHangsTakeOnlyTheirOrganizationsShare(t *testing.T) {
	t.Parallel()
	const share, attempts = 16, 17
	sluice := apptest.Start(t)
	var registering atomic.Int32
	released := make(chan struct{})
	hangOnRegistration := func(_ http.ResponseWriter, kind oauthserver.Kind, _ *http.Request) bool {
		if kind == oauthserver.Registration {
			registering.Add(1)
			<-released
		}
		return false
	}
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	other := sluice.NewOrganization(t).NewProtectedScene(oauthserver.Options{})
	s.Provider.Change(func(o *oauthserver.Options) { o.Intercept = hangOnRegistration })

	replies := make(chan apptest.Reply, attempts)
	for range attempts {
		go func() {
			replies <- s.Owner.Post(apptest.OrganizationConnections+"/oauth/start", s.SameConnectionFields())
		}()
	}
	testkit.Eventually(t, "the share to be used up", func() bool { return registering.Load() >= share })
	other.Owner.StartSignIn(apptest.OrganizationConnections, other.NewConnectionFields())
	arrived := registering.Load()
	// On a slow machine a registration times out, which frees its slot.
	timedOut := len(sluice.Query(t, "SELECT id::text FROM consents WHERE status = 'failed'"))
	close(released)

	if int(arrived) > share+timedOut {
		t.Errorf("%d registrations began, and only %d had ended", arrived, timedOut)
	}
	for range attempts {
		testkit.Receive(t, "a reply", replies)
	}
	assert.Equal(t, "the registrations in the end", registering.Load(), attempts)
}
