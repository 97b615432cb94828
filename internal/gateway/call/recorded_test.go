package call_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// submitKeyed sends a write under an idempotency key.
func submitKeyed(s *apptest.Scene, key, arguments string) apptest.Reply {
	return s.Bot.WithHeader("Idempotency-Key", key).Submit(s.Agent, "notes_write", arguments)
}

// keyedOverMCP is the parameters of a write under an idempotency key.
func keyedOverMCP(key, arguments string) object {
	return apptest.Merge(apptest.ToolCall("notes_write", arguments), object{"_meta": object{"sluice/idempotencyKey": key}})
}

func TestKeyedAndPricedCallsNeedNeitherTemporalNorAWorker(t *testing.T) {
	t.Parallel()
	temporal := apptest.NewGate(t, testkit.Engine(t).TemporalAddress)
	sluice := apptest.Start(t, "SLUICE_ROLES=api", "SLUICE_TEMPORAL_ADDRESS="+temporal.Address)
	s := sluice.Administrator(t).NewScene("none", mcpserver.Options{})

	keyed := s.Bot.AwaitSuccess(submitKeyed(s, "a", `{"n":1}`))
	assert.Equal(t, "the repeat", apptest.As[apptest.Call](submitKeyed(s, "a", `{"n":1}`), 200), keyed)
	overMCP := s.Bot.MCP(s.Agent, apptest.NewEra).Request("tools/call", keyedOverMCP("b", `{"n":2}`))
	s.Bot.AwaitCall(apptest.ResultOf[apptest.ToolResult](overMCP).Meta.Call, "succeeded")
	s.SetPrice(10, 15)
	s.Bot.AwaitSuccess(s.Bot.Submit(s.Agent, "notes_write", `{"n":3}`))
	submitKeyed(s, "c", `{"n":4}`).Refused(402, "has 5 available")

	s.WantEffects(`{"n":1}`, `{"n":2}`, `{"n":3}`)
	s.WantLedger(apptest.Credits{Available: 5})
	assert.Equal(t, "the calls in the log", len(s.Calls()), 3)
	assert.Equal(t, "the messages for workflows of calls",
		sluice.Query(t, "SELECT subject FROM outbox WHERE workflow = 'Call'"), []string{})
	assert.Equal(t, "the calls that are left to recover", sluice.Query(t, "SELECT id::text FROM calls WHERE without_workflow"), []string{})
}

func TestARecordedCallsReplyIsWhatWasStored(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	approver := s.Owner.NewMember("member")
	s.ChangeConnection(apptest.Approvers(apptest.MemberIDs(approver)))
	for key, c := range map[string]struct {
		arguments string
		onCall    func(*mcpserver.Call)
		status    string
	}{
		"small":   {`{}`, nil, "succeeded"},
		"large":   {fmt.Sprintf(`{"text":%q}`, strings.Repeat("x", 100_000)), nil, "succeeded"},
		"refused": {`{}`, func(c *mcpserver.Call) { c.Status(http.StatusForbidden) }, "failed"},
		"lost":    {`{}`, mcpserver.RunThenDrop, "outcome_unknown"},
	} {
		s.Server.OnCall(c.onCall)
		first := submitKeyed(s, key, c.arguments).Want(200)
		assert.Equal(t, "the status of the call "+key, apptest.As[apptest.Call](first, 200).Status, c.status)
		assert.Contains(t, first.Body, `"approvers"`)
		assert.Equal(t, "the repeat of the call "+key, submitKeyed(s, key, c.arguments).Body, first.Body)
	}
}

func TestOneCallsRefusalLeavesTheCallsBesideItAlone(t *testing.T) {
	t.Parallel()
	const calls, affordable = 40, 12
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Bot.AwaitSuccess(submitKeyed(s, "taken", `{}`))
	s.SetPrice(1, affordable)

	replies := testkit.Together(calls, func(i int) apptest.Reply {
		key := []string{"taken", fmt.Sprint(i)}[i%2]
		return submitKeyed(s, key, fmt.Sprintf(`{"n":%d}`, i))
	})

	statuses := map[int]int{}
	for _, reply := range replies {
		statuses[reply.Status]++
	}
	assert.Equal(t, "the replies", statuses, map[int]int{409: calls / 2, 200: affordable, 402: calls/2 - affordable})
	assert.Equal(t, "the writes that ran", len(s.Server.Effects()), 1+affordable)
	assert.Equal(t, "the calls in the log", len(s.Calls()), 1+affordable)
	s.WantLedger(apptest.Credits{})
}

func TestARecordedCallThatIsTurnedAwayIsSentByItsWorkflow(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		if tries.Add(1) == 1 {
			c.Status(http.StatusTooManyRequests)
		}
	}})
	s.SetPrice(10, 10)
	s.Bot.AwaitSuccess(submitKeyed(s, "k", `{}`))
	assert.Equal(t, "the tries", tries.Load(), 2)
	s.WantEffects(`{}`)
	s.WantLedger(apptest.Credits{})
}

func TestARecordedCallGoesOnAsItsServersTask(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	tasks := s.AnswerWithTasks()
	replies := make(chan apptest.Reply, 1)
	go func() { replies <- submitKeyed(s, "k", `{}`) }()
	testkit.Receive(t, "the task", tasks).Complete("done", false)
	s.Bot.AwaitSuccess(testkit.Receive(t, "the reply", replies))
	assert.Equal(t, "the requests", s.Server.Count("tools/call"), 1)
}

func TestARecordedCallPassesOnItsServersQuestions(t *testing.T) {
	t.Parallel()
	for _, transport := range []mcpserver.Transport{mcpserver.Streamable, mcpserver.StreamableLegacy} {
		s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Transport: transport})
		s.SetPrice(10, 10)
		s.AskTwice()
		if transport == mcpserver.StreamableLegacy {
			s.Server.OnCall(func(c *mcpserver.Call) {
				c.Ask("elicitation/create")
				c.Ask("elicitation/create")
			})
		}
		client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
		asked := client.Begin("notes_write", `{}`)
		asked = client.Begin("notes_write", `{}`, apptest.Answering(asked, "Ada"))
		assert.Equal(t, "the result", client.Begin("notes_write", `{}`, apptest.Answering(asked, "Grace")).Text(), "write {}")
		s.WantEffects(`{}`)
		s.WantLedger(apptest.Credits{})
	}
}

func TestARecordedCallOutlivesItsCallersWait(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	arrived, release := s.Stall()
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	started := apptest.ResultOf[apptest.ToolResult](client.Request("tools/call", keyedOverMCP("k", `{}`))).Meta.Call
	assert.Equal(t, "the call when the wait is over", started.Status, "running")
	testkit.Receive(t, "the call", arrived)
	s.Bot.Post("/calls/"+started.ID+"/cancel", object{}).Refused(409, "has been sent")

	release()
	s.Bot.On(apptest.SharedReplica(t)).AwaitCall(started, "succeeded")
	s.WantEffects(`{}`)
}

// Each change is made behind the caches' back, as one through another process is for up to a second.
func TestACachedCallerOrAccountThatHasEndedSendsNoRecordedCall(t *testing.T) {
	t.Parallel()
	// No other test's change of authority may empty these caches.
	sluice := apptest.Start(t)
	for name, change := range map[string]string{
		"a revoked key":            "DELETE FROM api_keys WHERE organization_id = $1",
		"a deleted agent":          "DELETE FROM agents WHERE organization_id = $1",
		"a connection that is off": "UPDATE connections SET is_enabled = false WHERE organization_id = $1",
	} {
		t.Run(name, func(t *testing.T) {
			s := sluice.NewScene(t, "none", mcpserver.Options{})
			s.Bot.AwaitSuccess(submitKeyed(s, "first", `{"n":1}`))
			s.Bot.AwaitSuccess(submitKeyed(s, "second", `{"n":2}`))
			sluice.Query(t, change, s.Owner.OrganizationID)

			reply := submitKeyed(s, "third", `{"n":3}`)
			if reply.Status < http.StatusBadRequest {
				s.Bot.AwaitCall(apptest.Decode[apptest.Call](t, reply.Body), "cancelled")
			}
			s.WantEffects(`{"n":1}`, `{"n":2}`)
		})
	}
}
