package worker_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestMessagesThatTemporalRefusesHoldUpNoOtherAndAreDroppedInTheEnd(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	// These are more than a batch, and Temporal takes no workflow id of this length.
	sluice.Query(t, `INSERT INTO outbox (workflow, subject, signal)
		SELECT 'Call', repeat('x', 5000) || n, 'decided' FROM generate_series(1, 70) n`)
	count := func(condition string) int {
		return len(sluice.Query(t, "SELECT id::text FROM outbox WHERE length(subject) > 5000 AND "+condition))
	}

	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	testkit.Eventually(t, "each refusal to be counted", func() bool { return count("refusals > 0") == 70 })

	sluice.Query(t, "UPDATE outbox SET refusals = 99, due_at = now() WHERE length(subject) > 5000")
	testkit.Eventually(t, "the messages to be dropped", func() bool { return count("true") == 0 })
	assert.Contains(t, sluice.Log.String(), "a message that Temporal keeps refusing is dropped")
}
