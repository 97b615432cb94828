package console

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/oauthserver"
)

func TestASweepReportsAProvidersOutageAndItsEnd(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewOAuthScene("none", oauthserver.Options{})
	s.AnswerRefreshes(apptest.WithStatus(503))

	sluice.AgeToken(t, s.Connection, apptest.NearExpiry)
	sluice.Sweep(t)
	assert.Equal(t, "the outages while the token lasts", s.Owner.Outages(s.Connection), []apptest.Outage{})

	sluice.AgeToken(t, s.Connection, apptest.PastExpiry)
	sluice.Sweep(t)
	h := s.Owner.Health(s.Connection)
	if h.DownCause != "provider" || *h.Uptime >= 1 {
		t.Fatalf("the cause is %q and the uptime %v, want an outage of the provider", h.DownCause, *h.Uptime)
	}
	sluice.Sweep(t)
	alert := s.Owner.AwaitNotifications("mcp_server_down")[0]
	assert.Equal(t, "the alert", alert.Title, "The sign-in provider of notes is failing")
	assert.Contains(t, alert.Body, "Refreshing the token failed", "503")
	b := browser.New(t, sluice).UseSession(s.Owner)
	b.Open("/mcp-servers/health", 200)
	b.WantText("Provider down")
	b.Press("notes", 200)
	b.WantText("The sign-in provider", "503", "Ongoing")

	// A refresh that the provider has already failed may still begin another pause.
	testkit.Eventually(t, "a sweep that ends the outage", func() bool {
		s.RepairProvider()
		sluice.Sweep(t)
		return s.Owner.Health(s.Connection).DownSince == ""
	})
	assert.Equal(t, "the recovery",
		s.Owner.AwaitNotifications("mcp_server_down", "mcp_server_recovered")[1].Title, "notes can be used again")
	assert.Equal(t, "the cause afterwards", s.Owner.Health(s.Connection).DownCause, "")
	s.Read("succeeded")
}
