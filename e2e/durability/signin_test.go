package durability

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
)

func TestASignInSurvivesACrashWhileThePersonIsAtTheProvider(t *testing.T) {
	t.Parallel()
	sluice := apptest.NewInstance(t, apptest.UsualSettings, []string{"SLUICE_DATA_DIR=" + testkit.DataDir(t)}).StartForTest(t)
	s := sluice.Administrator(t).NewProtectedScene(oauthserver.Options{})
	started := s.Owner.StartSignIn(apptest.OrganizationConnections, s.NewConnectionFields())
	assert.Equal(t, "the connection meanwhile",
		s.Owner.Connection(apptest.OrganizationConnections, started.ConnectionID).LastStatus, "needs_authorization")

	sluice.Kill()
	callback := s.Provider.Consent(t, started.AuthorizationURL, "first")
	sluice.Start(t)

	assert.Equal(t, "the sign-in", s.Owner.FinishSignIn(callback), apptest.SignInOutcome{Status: "succeeded"})
	s.Agent = s.Owner.Publish(apptest.Bind(s.Owner.Connection(apptest.OrganizationConnections, started.ConnectionID), "none"))
	s.Read("succeeded")
}
