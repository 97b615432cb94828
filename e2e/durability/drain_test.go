package durability

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/program"
)

func beginToStop(t testing.TB, s *apptest.Instance) {
	_ = s.Process.Cmd.Process.Signal(syscall.SIGTERM)
	testkit.Eventually(t, "Sluice to stop listening", func() bool { return !s.Ready() })
}

func TestSIGTERMDropsNoCallHoweverLongItTakes(t *testing.T) {
	t.Parallel()
	const direct = 8
	// Longer than the 20 seconds that other requests get.
	const slow = 22 * time.Second
	sluice := apptest.Start(t, program.RaceBuild)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	s.Rebind(apptest.Rules(apptest.Rule("has(args.n)", "allow"))).Want(200)
	arrived, release := s.Stall()
	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	results := make(chan []apptest.ToolResult)
	go func() {
		results <- testkit.Together(direct, func(i int) apptest.ToolResult {
			return s.Bot.MCP(s.Agent, apptest.Eras[i%2]).Call([]string{"notes_read", "notes_write"}[i/2%2], fmt.Sprintf(`{"n":%d}`, i))
		})
	}()
	for range direct + 1 {
		testkit.Receive(t, "a call", arrived)
	}

	beginToStop(t, sluice)
	time.AfterFunc(slow, release)
	for i, result := range testkit.Receive(t, "the replies", results) {
		assert.Equal(t, "a reply", string(result.StructuredContent), fmt.Sprintf(`{"n":%d}`, i))
	}
	assert.Equal(t, "the exit code", sluice.Process.Wait(), 0)
	sluice.Process = nil
	assert.Equal(t, "the log", sluice.Query(t, "SELECT status || ' ' || count(*) FROM calls GROUP BY status"),
		[]string{fmt.Sprint("succeeded ", direct+1)})
}

func TestACallThatOutlastsTheDrainIsLoggedAsUnknownAndItsCallerIsTold(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, program.RaceBuild, "SLUICE_DRAIN_TIMEOUT=1s")
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	s.Rebind(apptest.Rules(apptest.Rule("has(args.n)", "allow"))).Want(200)
	arrived, _ := s.Stall()
	s.Owner.Approve(s.Hold(`{}`))
	replies := make(chan apptest.Reply)
	go func() { replies <- s.Bot.Submit(s.Agent, "notes_write", `{"n":1}`) }()
	testkit.Receive(t, "a call", arrived)
	testkit.Receive(t, "the other call", arrived)
	sluice.Stop(t)
	assert.Equal(t, "the direct call's reply",
		apptest.As[apptest.Call](testkit.Receive(t, "the reply", replies), 200).Status, "outcome_unknown")
	assert.Equal(t, "the log", sluice.Query(t, "SELECT status FROM calls"), []string{"outcome_unknown", "outcome_unknown"})
}

func TestAQuestionThatNobodyAnswersDoesNotHoldUpTheDrain(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, program.RaceBuild, "SLUICE_DRAIN_TIMEOUT=1h")
	s := sluice.NewScene(t, "none", mcpserver.Options{Transport: mcpserver.StreamableLegacy})
	s.Server.OnCall(func(c *mcpserver.Call) { c.Ask("elicitation/create") })
	s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability).Begin("notes_write", `{}`)
	sluice.Stop(t)
	assert.Equal(t, "the calls that are still open", sluice.Query(t, "SELECT status FROM calls WHERE ended_at IS NULL"), []string{})
}
