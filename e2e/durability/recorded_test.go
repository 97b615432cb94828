package durability

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/program"
)

func TestAnotherProcessRecoversTheRecordedCallsOfOneThatDied(t *testing.T) {
	t.Parallel()
	survivor := apptest.Start(t, program.ShortLease)
	s := survivor.NewScene(t, "none", mcpserver.Options{})
	s.ChangeConnection(object{"safe_to_repeat": []string{"read"}})
	doomed := survivor.StartReplica(t, "SLUICE_ROLES=api")
	arrived, release := s.Stall()
	for _, tool := range []string{"notes_write", "notes_read"} {
		bot := s.Bot.On(doomed).WithHeader("Idempotency-Key", tool)
		go bot.Try("POST", "/api/v1/agents/"+s.Agent.ID+"/calls", object{"tool": tool}) //nolint:errcheck // It dies with its process.
		testkit.Receive(t, "the call", arrived)
	}

	doomed.Kill()
	release()

	// Reading a call through Sluice would notice the lease by itself, so this reads Postgres.
	testkit.Eventually(t, "both calls to end", func() bool {
		return len(survivor.Query(t, "SELECT tool FROM calls WHERE ended_at IS NULL")) == 0
	})
	assert.Equal(t, "the calls", survivor.Query(t, "SELECT tool || ' ' || status FROM calls ORDER BY tool"),
		[]string{"notes_read succeeded", "notes_write outcome_unknown"})
	s.WantEffects(`{}`)
}

func TestSIGTERMFinishesARecordedCallWhoseCallerHasBeenAnswered(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.NewScene(t, "none", mcpserver.Options{})
	arrived, release := s.Stall()
	replies := make(chan apptest.Reply, 1)
	go func() { replies <- s.Bot.WithHeader("Idempotency-Key", "k").Submit(s.Agent, "notes_write", `{}`) }()
	testkit.Receive(t, "the call", arrived)

	beginToStop(t, sluice)
	assert.Equal(t, "the reply", apptest.As[apptest.Call](testkit.Receive(t, "the reply", replies), 202).Status, "running")
	release()

	assert.Equal(t, "the exit code", sluice.Process.Wait(), 0)
	sluice.Process = nil
	assert.Equal(t, "the log", sluice.Query(t, "SELECT status FROM calls"), []string{"succeeded"})
}
