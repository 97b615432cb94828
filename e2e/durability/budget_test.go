package durability

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
)

func TestTheRequestOfAKilledProcessStillCountsAgainstTheBudget(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none",
		apptest.Play(apptest.Turn{Text: "Half a", Pause: make(chan struct{})}))
	s.PriceOutput(object{"max_output_tokens": 600})
	s.Owner.Put("/budget", object{"monthly": 1}).Want(200)
	r := s.Bot.StartRun(s.Agent, "Go.")
	testkit.Eventually(t, "the turn to be under way", func() bool { return s.Bot.Transcript(r).Partial != "" })

	sluice.Kill()
	s.Model.Follow(apptest.Play())
	sluice.Start(t)
	meanwhile := s.Owner.Spend()
	if held := meanwhile.Reserved + meanwhile.Unconfirmed; held < 0.6 {
		t.Fatalf("the lost request holds $%v, want $0.6", held)
	}
	sluice.Query(t, "UPDATE reservations SET leased_until = now() WHERE amount = 600000000")
	assert.Equal(t, "the answer", s.Bot.AwaitAnswer(r), "Done.")
	assert.Equal(t, "the limit of the second request", s.Model.LastRequest().OutputLimit, 400)
	assert.Equal(t, "the spend", s.Owner.Spend(), apptest.Spend{Cost: 0.01, Unconfirmed: 0.6})

	s.Owner.Put("/budget", object{"monthly": 0.6}).Want(200)
	s.Bot.Post("/agents/"+s.Agent.ID+"/run", object{"prompt": "Go."}).Refused(402,
		"counts $0.6 for requests whose end Sluice did not see")
	b := browser.New(t, sluice).UseSession(s.Owner)
	b.Open("/runs/spend", 200)
	b.WantText("Unconfirmed\n$0.60")
}

func TestACancelledOrInterruptedRequestFreesItsReservation(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	sluice := apptest.Start(t, "SLUICE_DRAIN_TIMEOUT=1s")
	// The 40 bytes are taken for 10 tokens, which cost a cent.
	s := sluice.Administrator(t).NewHostedScene("openai", "none",
		apptest.Play(apptest.Turn{Text: strings.Repeat("a", 40), Pause: make(chan struct{})}))
	s.PriceOutput()
	s.Owner.Put("/budget", object{"monthly": 1}).Want(200)
	underWay := func(r apptest.Run) {
		testkit.Eventually(t, "the turn to be under way", func() bool { return len(s.Bot.Transcript(r).Partial) == 40 })
	}
	first := s.Bot.StartRun(s.Agent, "Go.")
	underWay(first)
	second := s.Bot.StartRun(s.Agent, "Go too.")
	testkit.Eventually(t, "the second run to wait", func() bool { return s.Bot.WaitsForBudget(second) })
	s.Bot.Post("/runs/"+first.ID+"/cancel", nil).Want(200)
	underWay(second)
	assert.Equal(t, "the spend after a cancellation", s.Owner.Spend(), apptest.Spend{Cost: 0.01, Reserved: 0.99})

	sluice.Stop(t)
	s.Model.Follow(apptest.Play())
	sluice.Start(t)
	s.Bot.AwaitAnswer(second)
	assert.Equal(t, "the spend after a restart", s.Owner.Spend(), apptest.Spend{Cost: 0.03})
}
