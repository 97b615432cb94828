package bench

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	temporal "go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

var leastApprovals = flag.Float64("least-approvals", 0, "the rate that BenchmarkApprovals must reach, such as an earlier build's")

// settled waits until the workflows that Sluice has been asked to start have taken their first steps.
func (n *bench) settled(b *testing.B) {
	for busy := time.Hour; busy > 20*time.Millisecond; {
		before := cpuOfMachine(b)
		time.Sleep(100 * time.Millisecond)
		busy = cpuOfMachine(b) - before
	}
}

// BenchmarkDecision times, in turn, an approval until its call is at the server, and a signal until its activity runs.
func BenchmarkDecision(b *testing.B) {
	n, arrived := newBench(b), make(chan time.Time, 1)
	s := n.owner.NewScene("writes", mcpserver.Options{OnCall: func(*mcpserver.Call) { arrived <- time.Now() }})

	c, err := temporal.Dial(temporal.Options{HostPort: n.Setting("SLUICE_TEMPORAL_ADDRESS"), Logger: temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	assert.NoError(b, err)
	defer c.Close()
	act := func(ctx context.Context) error {
		arrived <- time.Now()
		return ctx.Err()
	}
	wait := func(ctx workflow.Context) error {
		workflow.GetSignalChannel(ctx, "go").Receive(ctx, nil)
		return workflow.ExecuteActivity(workflow.WithStartToCloseTimeout(ctx, time.Minute), act).Get(ctx, nil)
	}
	w := worker.New(c, "bare", worker.Options{})
	w.RegisterWorkflow(wait)
	w.RegisterActivity(act)
	assert.NoError(b, w.Start())
	defer w.Stop()

	until := func(step func()) time.Duration {
		n.settled(b)
		began := time.Now()
		step()
		return testkit.Receive(b, "the step's effect", arrived).Sub(began)
	}
	times := make([][2]time.Duration, 51)
	for i := range times {
		held := s.Hold(fmt.Sprintf(`{"n":%d}`, i))
		run, err := c.ExecuteWorkflow(b.Context(), temporal.StartWorkflowOptions{TaskQueue: "bare"}, wait)
		assert.NoError(b, err)
		times[i][0] = until(func() { s.Owner.Vote(held, nil).Want(200) })
		s.Bot.AwaitCall(held, "succeeded")
		times[i][1] = until(func() { assert.NoError(b, c.SignalWorkflow(b.Context(), run.GetID(), "", "go", nil)) })
	}
	own, bare := middle(times, func(pair [2]time.Duration) time.Duration { return pair[0] }), middle(times,
		func(pair [2]time.Duration) time.Duration { return pair[1] })
	within(b, fmt.Sprintf("a decision's %s over a bare signal's %s", own, bare), own.Seconds()/bare.Seconds(), 0, 2)
}

// BenchmarkApprovals counts the calls a second that are held, approved and sent. It uses only the REST routes that every
// release has, so SLUICE_TEST_BINARY can name an earlier build to compare with.
func BenchmarkApprovals(b *testing.B) {
	const callers = 32
	n := newBench(b)
	a := n.owner.Publish(apptest.Bind(n.owner.Connect("echo", n.echo+echoPaths[apptest.NewEra]), "writes"))
	bots := testkit.Together(callers, func(int) *apptest.Client { return n.owner.NewKey("agents:run") })
	// Each caller has an approver of its own, since a credential's rate limit would bound a shared one.
	approvers := testkit.Together(callers, func(int) *apptest.Client { return n.owner.NewKey("approvals:decide") })
	var sent atomic.Int64
	perSecond := func(lasts time.Duration) float64 {
		before, began := sent.Load(), time.Now()
		testkit.Together(callers, func(i int) bool {
			for time.Since(began) < lasts {
				text := uuid.NewString()
				held := apptest.As[apptest.Call](bots[i].Submit(a, "echo_write", fmt.Sprintf(`{"text":%q}`, text)), 202)
				approvers[i].Vote(held, nil).Want(200)
				ended := bots[i].Get("/calls/" + held.ID + "?wait=1m").Want(200)
				assert.Contains(b, ended.Body, `"succeeded"`, text)
				sent.Add(1)
			}
			return true
		})
		return float64(sent.Load()-before) / time.Since(began).Seconds()
	}
	perSecond(*roundTime) // This only warms up.
	rate := perSecond(time.Duration(*rounds) * *roundTime)
	assert.Equal(b, "the calls in the log",
		n.Query(b, "SELECT status || ' ' || count(*) FROM calls GROUP BY status"), []string{fmt.Sprint("succeeded ", sent.Load())})
	within(b, "calls held, approved and sent a second", rate, *leastApprovals, math.Inf(1))
}

// BenchmarkWaiting holds real calls, each with its workflow, and reads the inbox's first page.
func BenchmarkWaiting(b *testing.B) {
	const callers = 10
	n := newBench(b)
	s := n.owner.NewScene("writes", mcpserver.Options{})
	bots := testkit.Together(callers, func(int) *apptest.Client { return s.Owner.NewKey("agents:run") })
	inboxAt := func(waiting int) (rest, page time.Duration) {
		each := (waiting - apptest.As[apptest.List[apptest.Created]](s.Owner.Get("/approvals"), 200).Total) / callers
		testkit.Together(callers, func(i int) bool {
			for j := range each {
				assert.Equal(b, "a call",
					bots[i].Outcome(s.Agent, "notes_write", fmt.Sprintf(`{"text":"%d of %d","n":%d}`, j, waiting, i)), "held")
			}
			return true
		})
		n.settled(b)
		assert.Equal(b, "the calls that wait", apptest.As[apptest.List[apptest.Created]](s.Owner.Get("/approvals"), 200).Total, waiting)
		return medianOf(101, func() { s.Owner.Get("/approvals").Want(200) }), medianOf(101,
			func() { s.Owner.Page("/approvals").Want(200) })
	}
	fewREST, fewPage := inboxAt(100)
	manyREST, manyPage := inboxAt(10_000)
	within(b, fmt.Sprintf("GET /approvals in %s at 10,000, over %s at 100", manyREST, fewREST),
		manyREST.Seconds()/fewREST.Seconds(), 0, 3)
	within(b, fmt.Sprintf("the inbox page in %s at 10,000, over %s at 100", manyPage, fewPage),
		manyPage.Seconds()/fewPage.Seconds(), 0, 3)
	_, peak := residentMB(b, n.Process.Cmd.Process.Pid)
	within(b, "Sluice's peak MB", peak, 0, 250)
}
