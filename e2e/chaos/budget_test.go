package chaos

import (
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestALostReplyToCommitCountsATurnOnce(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	lost := map[string]*atomic.Bool{"CreateReservation": {}, "AddSpend": {}, "CreateTurn": {}}
	_, through := valveBefore(t, testkit.MigratedDatabase(t), inspectSQL(func(at sqlMoment) bool {
		once, watched := lost[at.query]
		return !watched || at.phase != afterCommit || once.Swap(true)
	}))
	sluice := apptest.NewInstance(t, apptest.UsualSettings, apptest.StoreSettings(t, through)).StartForTest(t)
	s := sluice.Administrator(t).NewHostedScene("openai", "none", apptest.Play())
	s.Owner.Put("/budget", object{"monthly": 0.05}).Want(200)

	r := s.Bot.StartRun(s.Agent, "Go.")
	s.Bot.AwaitAnswer(r)
	// The run shows its end before the commit is repeated, and its workflow ends after that.
	apptest.AwaitWorkflow(t, "run/"+r.ID, "crashed")
	r = s.Bot.AwaitRun(r, "completed")
	assert.Equal(t, "the requests and the run's cost", []any{len(s.Model.Requests()), r.Cost}, []any{1, 0.0003})
	assert.Equal(t, "the spend", s.Owner.Spend(), apptest.Spend{Cost: 0.0003})
	for query, once := range lost {
		testkit.Eventually(t, "the reply to be lost after "+query, once.Load)
	}
}
