package e2e

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func (s *instance) beginToStop(t testing.TB) {
	_ = s.process.cmd.Process.Signal(syscall.SIGTERM)
	testkit.Eventually(t, "Sluice to stop listening", func() bool { return !s.ready() })
}

func TestSIGTERMDropsNoCallHoweverLongItTakes(t *testing.T) {
	t.Parallel()
	const direct = 8
	// Longer than the 20 seconds that other requests get.
	const slow = 22 * time.Second
	sluice := start(t)
	s := sluice.scene(t, "writes", mcpserver.Options{})
	s.gate(ruled(when("has(args.n)", "allow"))).want(200)
	arrived, release := s.stall()
	held := s.hold(`{}`)
	s.owner.approve(held)
	results := make(chan []toolResult)
	go func() {
		results <- together(direct, func(i int) toolResult {
			return s.bot.mcp(s.agent, eras[i%2]).call([]string{"notes_read", "notes_write"}[i/2%2], fmt.Sprintf(`{"n":%d}`, i))
		})
	}()
	for range direct + 1 {
		receive(t, "a call", arrived)
	}

	sluice.beginToStop(t)
	time.AfterFunc(slow, release)
	for i, result := range receive(t, "the replies", results) {
		equal(t, "a reply", string(result.StructuredContent), fmt.Sprintf(`{"n":%d}`, i))
	}
	equal(t, "the exit code", sluice.process.wait(), 0)
	sluice.process = nil
	equal(t, "the log", sluice.query(t, "SELECT status || ' ' || count(*) FROM calls GROUP BY status"), []string{fmt.Sprint("succeeded ", direct+1)})
}

func TestACallThatOutlastsTheDrainIsLoggedAsUnknownAndItsCallerIsTold(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_DRAIN_TIMEOUT=1s")
	s := sluice.scene(t, "writes", mcpserver.Options{})
	s.gate(ruled(when("has(args.n)", "allow"))).want(200)
	arrived, _ := s.stall()
	s.owner.approve(s.hold(`{}`))
	replies := make(chan reply)
	go func() { replies <- s.bot.submit(s.agent, "notes_write", `{"n":1}`) }()
	receive(t, "a call", arrived)
	receive(t, "the other call", arrived)
	sluice.stop(t)
	equal(t, "the direct call's reply", as[call](receive(t, "the reply", replies), 200).Status, "outcome_unknown")
	equal(t, "the log", sluice.query(t, "SELECT status FROM calls"), []string{"outcome_unknown", "outcome_unknown"})
}

func TestAQuestionThatNobodyAnswersDoesNotHoldUpTheDrain(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_DRAIN_TIMEOUT=1h")
	s := sluice.scene(t, "none", mcpserver.Options{Transport: mcpserver.StreamableLegacy})
	s.server.OnCall(func(c *mcpserver.Call) { c.Ask("elicitation/create") })
	s.bot.mcp(s.agent, newEra).declaring(withElicitation).begin("notes_write", `{}`)
	sluice.stop(t)
	equal(t, "the calls that are still open", sluice.query(t, "SELECT status FROM calls WHERE ended_at IS NULL"), []string{})
}
