package durability

import (
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/program"
)

func TestRunsThatACrashCutsOffCompleteAndRepeatNoEffect(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, program.RaceBuild, program.ShortLease)
	write := apptest.UseTools("notes_write", `{}`)
	var crashed atomic.Bool
	asking := sluice.NewOrganization(t).NewHostedScene("anthropic", "none", func(r apptest.ModelRequest) apptest.Turn {
		if r.Step == 1 && !crashed.Load() {
			return apptest.Turn{Text: "Half a", Pause: make(chan struct{})}
		}
		return apptest.Play(write)(r)
	})
	waiting, sending := sluice.NewOrganization(t).NewHostedScene("openai", "writes",
		apptest.Play(write)), sluice.NewOrganization(t).NewHostedScene("openai", "none", apptest.Play(write))
	arrived, _ := sending.Stall()
	// This one's model is kept from answering, so that its call's result can be taken back from the run.
	noting := sluice.NewOrganization(t).NewHostedScene("openai", "none", *asking.Model.Script.Load())
	scenes := []*apptest.HostedScene{asking, waiting, sending, noting}
	var runs []apptest.Run
	for _, s := range scenes {
		runs = append(runs, s.Bot.StartRun(s.Agent, "Go."))
	}
	testkit.Eventually(t, "a turn to be under way", func() bool {
		return asking.Bot.Transcript(runs[0]).Partial != "" && noting.Bot.Transcript(runs[3]).Partial != ""
	})
	held := waiting.Bot.AwaitHeldCall(runs[1])
	testkit.Receive(t, "the call that has run", arrived)

	sluice.Kill()
	crashed.Store(true)
	sluice.Query(t, "UPDATE run_uses SET call_id = NULL, outcome = '', result = NULL, ended_at = NULL WHERE run_id = $1", runs[3].ID)
	sluice.Start(t)
	waiting.Owner.Approve(held)

	for i, want := range []string{"Done. write {}", "Done. write {}", "outcome is unknown", "Done. write {}"} {
		assert.Contains(t, scenes[i].Bot.AwaitAnswer(runs[i]), want)
		scenes[i].WantEffects(`{}`)
		apptest.AwaitWorkflow(t, "run/"+runs[i].ID, "crashed")
	}
	assert.Equal(t, "the requests to each model",
		[]int{len(asking.Model.Requests()), len(waiting.Model.Requests()), len(sending.Model.Requests())}, []int{3, 2, 2})
}
