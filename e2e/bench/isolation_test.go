package bench

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"sluice/internal/gateway/call/admission"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// BenchmarkIsolation leaves one key's calls at a server that hangs, and times another organization's work beside them.
func BenchmarkIsolation(b *testing.B) {
	const hangingCalls = 1100
	n := newBench(b)
	arrived := make(chan time.Time, 1)
	neighbour := n.NewScene(b, "writes", mcpserver.Options{OnCall: func(*mcpserver.Call) { arrived <- time.Now() }})
	model := neighbour.Owner.NewModel("openai", apptest.Play(apptest.UseTools("diary_write", `{}`)))
	diary := mcpserver.New(b, mcpserver.Options{})
	hosted := neighbour.Owner.PublishSpec(model.Spec(apptest.Bind(neighbour.Owner.Connect("diary", diary.URL), "none")))
	timeApproval := func() float64 {
		held := neighbour.Hold(`{}`)
		began := time.Now()
		neighbour.Owner.Vote(held, nil).Want(200)
		took := testkit.Receive(b, "the approved call", arrived).Sub(began)
		neighbour.Bot.AwaitCall(held, "succeeded")
		return took.Seconds()
	}

	released := make(chan struct{})
	noisy := n.owner.NewScene("none", mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		c.Run()
		c.Wait(released)
	}})
	countCalls := func(condition string) string {
		return n.Query(b, "SELECT count(*)::text FROM calls WHERE connection_id = $1 AND "+condition, noisy.Connection.ID)[0]
	}
	var callers sync.WaitGroup
	for i := range hangingCalls {
		callers.Go(func() {
			noisy.Bot.WithHeader("Idempotency-Key", fmt.Sprint(i)).Submit(noisy.Agent, "notes_write", `{}`)
		})
	}
	testkit.Eventually(b, "every call to be accepted", func() bool { return countCalls("true") == fmt.Sprint(hangingCalls) })
	within(b, "seconds to send an approved call, right after the flood", timeApproval(), 0, 2)
	callers.Wait()
	n.settled(b)

	var slowest float64
	for range 10 {
		slowest = max(slowest, timeApproval())
	}
	within(b, "seconds to send an approved call, the slowest of 10", slowest, 0, 2)
	began := time.Now()
	neighbour.Owner.AwaitAnswer(neighbour.Owner.StartRun(hosted, "Go."))
	within(b, "seconds for a run with one write", time.Since(began).Seconds(), 0, 5)
	assert.Equal(b, "the run's writes", diary.Effects(), []string{`{}`})
	began = time.Now()
	protected := neighbour.Owner.NewProtectedScene(oauthserver.Options{})
	neighbour.Owner.SignInAs("first", protected.Provider, apptest.OrganizationConnections,
		object{"name": "wiki", "url": protected.Server.URL})
	within(b, "seconds for a sign-in", time.Since(began).Seconds(), 0, 5)

	assert.Equal(b, "the calls at the server", len(noisy.Server.Effects()), admission.MaxPerConnection)
	n.settled(b)
	const sample = 10 * time.Second
	before := cpuOfMachine(b)
	time.Sleep(sample)
	within(b, "cores in use while the calls wait", (cpuOfMachine(b)-before).Seconds()/sample.Seconds(), 0, 0.5)
	_, peak := residentMB(b, n.Process.Cmd.Process.Pid)
	fmt.Printf("Sluice's peak MB: %.0f\n", peak)

	began = time.Now()
	close(released)
	testkit.Eventually(b, "every call to succeed", func() bool {
		return countCalls("status = 'succeeded'") == fmt.Sprint(hangingCalls)
	})
	fmt.Printf("seconds to send the calls that waited: %.2f\n", time.Since(began).Seconds())
	assert.Equal(b, "the writes that ran", len(noisy.Server.Effects()), hangingCalls)
}
