package e2e

import (
	"sync/atomic"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

// lose has the server run a write and drop the answer.
func (s *scene) lose(arguments string) call {
	s.bot.t.Helper()
	s.server.OnCall(mcpserver.RunThenDrop)
	defer s.server.OnCall(nil)
	c := decode[call](s.bot.t, s.bot.submit(s.agent, "notes_write", arguments).Body)
	if c.Status == "awaiting_approval" {
		s.owner.approve(c)
	}
	return s.bot.await(c, "outcome_unknown")
}

func (c *client) settle(lost call, outcome string) reply {
	c.t.Helper()
	return c.post("/calls/"+lost.ID+"/settle", object{"outcome": outcome})
}

func TestAPersonSettlesAnUnknownOutcomeOnce(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"writes", "none"} {
		s := shared(t).scene(t, policy, mcpserver.Options{})
		done, notDone, again := s.lose(`{"n":1}`), s.lose(`{"n":2}`), s.lose(`{"n":3}`)
		equal(t, "the unknown calls", as[list[link]](s.owner.get("/calls/unknown"), 200).Items, []link{{ID: again.ID}, {ID: notDone.ID}, {ID: done.ID}})
		s.bot.settle(done, "done").refused(403)
		s.owner.member("member").settle(done, "done").refused(404)

		equal(t, "a call that was done", as[call](s.owner.settle(done, "done"), 200).Status, "succeeded")
		equal(t, "a call that was not", as[call](s.owner.settle(notDone, "not_done"), 200).Status, "failed")
		s.owner.settle(notDone, "send_again").refused(409)
		contains(t, s.bot.mcp(s.agent, newEra).wait(done).text(), "took effect")

		s.owner.settle(again, "send_again").want(200)
		contains(t, string(s.bot.await(again, "succeeded").Result), `{"n":3}`)
		s.owner.settle(again, "send_again").refused(409)
		s.effects(`{"n":1}`, `{"n":2}`, `{"n":3}`, `{"n":3}`)
		equal(t, "the unknown calls left", len(as[list[link]](s.owner.get("/calls/unknown"), 200).Items), 0)
	}
}

func TestSendingAgainTakesTheWholeQuorumAndTheSameAccount(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	second := s.owner.member("operator")
	s.change(approvers(object{"quorum": 2}))
	approved, rejected, moved := s.lose(`{"n":1}`), s.lose(`{"n":2}`), s.lose(`{"n":3}`)

	equal(t, "after one vote", as[call](s.owner.settle(approved, "send_again"), 200).Status, "awaiting_approval")
	second.approve(approved)
	s.bot.await(approved, "succeeded")

	// Its first attempt may still have run.
	s.owner.settle(rejected, "send_again").want(200)
	second.vote(rejected, object{"approved": false}).want(200)
	s.bot.await(rejected, "outcome_unknown")

	s.change(object{"auth_token": "another"})
	s.owner.settle(moved, "send_again").refused(409, "cannot be sent again")
	s.effects(`{"n":1}`, `{"n":2}`, `{"n":3}`, `{"n":1}`)
}

func TestOnlyAToolThatIsSafeToRepeatIsSentAgainUnasked(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.change(object{"safe_to_repeat": []string{"write"}})
	var sent atomic.Int32
	s.server.OnCall(func(c *mcpserver.Call) {
		if sent.Add(1) != 2 {
			mcpserver.RunThenDrop(c)
		}
	})
	for _, want := range []string{"succeeded", "outcome_unknown"} {
		held := s.hold(`{}`)
		s.owner.approve(held)
		s.bot.await(held, want)
	}
	equal(t, "the attempts of the two calls", sent.Load(), 2+4)
}
