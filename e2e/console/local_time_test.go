package console

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
)

func TestConsoleGivesChatsAndRoutinesTheBrowsersZone(t *testing.T) {
	t.Parallel()
	s := apptest.NewHostedScene(t, "none")
	b := browser.New(t, apptest.Shared(t)).UseSession(s.Owner)
	browser.Do(b, "move to Tokyo", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	})
	b.Open("/chat?agent="+s.Agent.ID, 200)
	b.Fill("Message", "What day is it?")
	b.Press("Send", 200)
	b.AwaitText("Done.")
	s.Model.WantTimeIn(t, "Asia/Tokyo")

	// What the person starts from elsewhere without a zone gets the same one.
	s.Owner.AwaitAnswer(s.Owner.NewKey("agents:run").StartRun(s.Agent, "Go."))
	s.Model.WantTimeIn(t, "Asia/Tokyo")
	assert.Contains(t, s.Owner.Post("/routines", apptest.RoutineFields(s.Agent)).Want(201).Body, "Asia/Tokyo")

	b.Press("Routines", 200)
	b.Press("New routine", 200)
	b.Fill("Name", "Morning digest")
	b.Fill("Prompt", "Sum up yesterday.")
	b.Click("At an interval")
	assert.Equal(t, "the zone that is offered", b.Value("Time zone"), "Asia/Tokyo")
	b.Fill("Time zone", "Asia/Seoul")
	b.Screenshot()
	b.Press("Save", 200)
	b.WantText("Asia/Seoul")
}
