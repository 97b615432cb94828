package call_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestOfAHundredSubmissionsWithOneKeyOneRuns(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"none", "writes"} {
		t.Run(policy, func(t *testing.T) {
			s := apptest.Shared(t).NewScene(t, policy, mcpserver.Options{})
			keyed := s.Bot.WithHeader("Idempotency-Key", "refund-1042")
			processes := []*apptest.Instance{apptest.Shared(t), apptest.SharedReplica(t)}

			replies := testkit.Together(100,
				func(i int) apptest.Reply { return keyed.On(processes[i%2]).Submit(s.Agent, "notes_write", `{"n":1}`) })

			one := apptest.Decode[apptest.Call](t, replies[0].Body)
			for _, r := range replies {
				assert.Equal(t, "the call", apptest.Decode[apptest.Call](t, r.Body).ID, one.ID)
			}
			if policy == "writes" {
				assert.Equal(t, "the number of approvals", len(s.Owner.PendingApprovals()), 1)
				s.Owner.Approve(one)
			}
			s.Bot.AwaitCall(one, "succeeded")
			s.WantEffects(`{"n":1}`)
		})
	}
}

func TestAKeyStandsForOneRequestOfOneCaller(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	keyed := s.Bot.WithHeader("Idempotency-Key", "k")
	submitted := apptest.Decode[apptest.Call](t, keyed.Submit(s.Agent, "notes_write", `{"n":1,"text":"a"}`).Body)
	first := s.Bot.AwaitCall(submitted, "succeeded")

	assert.Equal(t, "the call in another key order",
		apptest.As[apptest.Call](keyed.Submit(s.Agent, "notes_write", `{ "text": "a", "n": 1 }`), 200), first)
	keyed.Submit(s.Agent, "notes_write", `{"n":2,"text":"a"}`).Refused(409, "another request")
	keyed.Submit(s.Agent, "notes_read", `{"n":1,"text":"a"}`).Refused(409)

	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	overMCP := func(key any, arguments string) apptest.ToolResult {
		meta := object{"_meta": object{"sluice/idempotencyKey": key}}
		params := apptest.Merge(apptest.ToolCall("notes_write", arguments), meta)
		return apptest.ResultOf[apptest.ToolResult](client.Request("tools/call", params))
	}
	assert.Equal(t, "the call over MCP", overMCP("k", `{"n":1,"text":"a"}`).Meta.Call.ID, first.ID)
	assert.Contains(t, overMCP("k", `{}`).Text(), "another request")
	assert.Contains(t, overMCP(7, `{}`).Text(), "is a string")
	assert.Contains(t, overMCP(" ", `{}`).Text(), "blank")

	another := s.Owner.NewKey("agents:run").WithHeader("Idempotency-Key", "k")
	another.AwaitCall(apptest.Decode[apptest.Call](t, another.Submit(s.Agent, "notes_write", `{"n":3}`).Body), "succeeded")
	s.Owner.Delete("/agents/" + s.Agent.ID).Want(204)
	assert.Equal(t, "the call, once its agent is gone",
		apptest.As[apptest.Call](keyed.Submit(s.Agent, "notes_write", `{"n":1,"text":"a"}`), 200), first)
	s.WantEffects(`{"n":1,"text":"a"}`, `{"n":3}`)
}

func TestARetryJoinsAHeldCallUntilItsEndHasBeenReported(t *testing.T) {
	t.Parallel()
	const arguments, reordered = `{"n":1,"text":"a"}`, `{"text":"a","n":1}`
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.OldEra)
	retries := testkit.Together(10, func(int) apptest.Reply {
		return client.Request("tools/call", apptest.ToolCall("notes_write", arguments))
	})
	held := client.Hold("notes_write", reordered)
	for _, r := range retries {
		assert.Equal(t, "the call that a retry joined", apptest.ResultOf[apptest.ToolResult](r).Meta.Call.ID, held.ID)
	}
	s.Owner.NewKey("agents:run").MCP(s.Agent, apptest.OldEra).Hold("notes_write", arguments)
	assert.Equal(t, "the number of approvals, with another caller's", len(s.Owner.PendingApprovals()), 2)

	s.Owner.Approve(held)
	s.Owner.AwaitCall(held, "succeeded")
	assert.Equal(t, "the result of a late retry", client.Call("notes_write", reordered).Text(), "write "+arguments)

	again := client.Hold("notes_write", arguments)
	if again.ID == held.ID || s.Owner.ApprovalOf(again).IdenticalRanAt == "" {
		t.Errorf("want a new call whose card tells of the first, got %+v", s.Owner.ApprovalOf(again))
	}
	s.WantEffects(arguments)
}

func TestARetryLongAfterTheEndIsANewCall(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	held := client.Hold("notes_write", `{}`)
	s.Owner.Decide(apptest.Approval{ID: held.ID}, false).Want(200)
	apptest.Shared(t).Query(t, "UPDATE calls SET ended_at = now() - interval '16 minutes' WHERE id = $1", held.ID)

	if client.Hold("notes_write", `{}`).ID == held.ID {
		t.Error("the retry joined a call that ended 16 minutes ago")
	}
}

func TestARetryStillJoinsAfterTheGateIsLifted(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	held := client.Hold("notes_write", `{}`)
	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "none"))).Want(200)

	assert.Equal(t, "the call", client.Hold("notes_write", `{}`).ID, held.ID)
	s.WantEffects()
}
