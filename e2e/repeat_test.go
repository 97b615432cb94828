package e2e

import (
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestOfAHundredSubmissionsWithOneKeyOneRuns(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"none", "writes"} {
		t.Run(policy, func(t *testing.T) {
			s := shared(t).scene(t, policy, mcpserver.Options{})
			keyed, processes := s.bot.with("Idempotency-Key", "refund-1042"), []*instance{shared(t), sharedReplica(t)}

			replies := together(100, func(i int) reply { return keyed.on(processes[i%2]).submit(s.agent, "notes_write", `{"n":1}`) })

			one := decode[call](t, replies[0].Body)
			for _, r := range replies {
				equal(t, "the call", decode[call](t, r.Body).ID, one.ID)
			}
			if policy == "writes" {
				equal(t, "the number of approvals", len(s.owner.pending()), 1)
				s.owner.approve(one)
			}
			s.bot.await(one, "succeeded")
			s.effects(`{"n":1}`)
		})
	}
}

func TestAKeyStandsForOneRequestOfOneCaller(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	keyed := s.bot.with("Idempotency-Key", "k")
	first := s.bot.await(decode[call](t, keyed.submit(s.agent, "notes_write", `{"n":1,"text":"a"}`).Body), "succeeded")

	equal(t, "the call in another key order", as[call](keyed.submit(s.agent, "notes_write", `{ "text": "a", "n": 1 }`), 200), first)
	keyed.submit(s.agent, "notes_write", `{"n":2,"text":"a"}`).refused(409, "another request")
	keyed.submit(s.agent, "notes_read", `{"n":1,"text":"a"}`).refused(409)

	client := s.bot.mcp(s.agent, newEra)
	overMCP := func(key any, arguments string) toolResult {
		params := merge(toolCall("notes_write", arguments), object{"_meta": object{"sluice/idempotencyKey": key}})
		return resultOf[toolResult](client.request("tools/call", params))
	}
	equal(t, "the call over MCP", overMCP("k", `{"n":1,"text":"a"}`).Meta.Call.ID, first.ID)
	contains(t, overMCP("k", `{}`).text(), "another request")
	contains(t, overMCP(7, `{}`).text(), "is a string")
	contains(t, overMCP(" ", `{}`).text(), "blank")

	another := s.owner.key("agents:run").with("Idempotency-Key", "k")
	another.await(decode[call](t, another.submit(s.agent, "notes_write", `{"n":3}`).Body), "succeeded")
	s.owner.delete("/agents/" + s.agent.ID).want(204)
	equal(t, "the call, once its agent is gone", as[call](keyed.submit(s.agent, "notes_write", `{"n":1,"text":"a"}`), 200), first)
	s.effects(`{"n":1,"text":"a"}`, `{"n":3}`)
}

func TestARetryJoinsAHeldCallUntilItsEndHasBeenReported(t *testing.T) {
	t.Parallel()
	const arguments, reordered = `{"n":1,"text":"a"}`, `{"text":"a","n":1}`
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, oldEra)
	retries := together(10, func(int) reply { return client.request("tools/call", toolCall("notes_write", arguments)) })
	held := client.hold("notes_write", reordered)
	for _, r := range retries {
		equal(t, "the call that a retry joined", resultOf[toolResult](r).Meta.Call.ID, held.ID)
	}
	s.owner.key("agents:run").mcp(s.agent, oldEra).hold("notes_write", arguments)
	equal(t, "the number of approvals, with another caller's", len(s.owner.pending()), 2)

	s.owner.approve(held)
	s.owner.await(held, "succeeded")
	equal(t, "the result of a late retry", client.call("notes_write", reordered).text(), "write "+arguments)

	again := client.hold("notes_write", arguments)
	if again.ID == held.ID || s.owner.approvalOf(again).IdenticalRanAt == "" {
		t.Errorf("want a new call whose card tells of the first, got %+v", s.owner.approvalOf(again))
	}
	s.effects(arguments)
}

func TestARetryLongAfterTheEndIsANewCall(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, newEra)
	held := client.hold("notes_write", `{}`)
	s.owner.decide(approval{ID: held.ID}, false).want(200)
	shared(t).query(t, "UPDATE calls SET ended_at = now() - interval '16 minutes' WHERE id = $1", held.ID)

	if client.hold("notes_write", `{}`).ID == held.ID {
		t.Error("the retry joined a call that ended 16 minutes ago")
	}
}

func TestARetryStillJoinsAfterTheGateIsLifted(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, newEra)
	held := client.hold("notes_write", `{}`)
	s.owner.republish(s.agent, spec(bind(s.connection, "none"))).want(200)

	equal(t, "the call", client.hold("notes_write", `{}`).ID, held.ID)
	s.effects()
}
