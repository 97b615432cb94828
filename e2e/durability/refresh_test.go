package durability

import (
	"net/http"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
	"sluice/internal/testkit/program"
)

func TestARefreshIsTakenOverFromAProcessThatDied(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, program.RaceBuild)
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	elsewhere, arrived := s.Bot.On(sluice.StartReplica(t)), make(chan bool, 1)
	s.Provider.Change(func(o *oauthserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, _ oauthserver.Kind, r *http.Request) bool {
			arrived <- true
			<-r.Context().Done()
			return true
		}
	})
	s.Provider.ExpireTokens()
	go s.Bot.Try("POST", "/api/v1/agents/"+s.Agent.ID+"/calls", `{"tool":"notes_read"}`) //nolint:errcheck // It dies with Sluice.
	testkit.Receive(t, "the refresh", arrived)

	sluice.Kill()
	s.Provider.Change(func(o *oauthserver.Options) { o.Intercept = nil })

	testkit.Eventually(t, "a read", func() bool {
		return apptest.As[apptest.Call](elsewhere.Submit(s.Agent, "notes_read", `{}`), 200).Status == "succeeded"
	})
	assert.Equal(t, "the refreshes", s.Refreshes(), 2)
}
