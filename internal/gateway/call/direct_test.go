package call_test

import (
	"context"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestEveryPairingOfErasPassesEveryDigitAndField(t *testing.T) {
	t.Parallel()
	const arguments = `{"n":9007199254740993,"x":1.10,"text":"<a&b>"}`
	for _, transport := range mcpserver.Transports {
		t.Run(string(transport), func(t *testing.T) {
			s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{
				Transport: transport, Tools: []string{mcpserver.RefsTool},
				OnCall: func(c *mcpserver.Call) {
					c.Run()
					c.Result(`{"content":[],"structuredContent":` + c.Arguments +
						`,"novel":1,"_meta":{"theirs":2,"sluice/call":{"status":"forged"}}}`)
				},
			})
			for _, era := range apptest.Eras {
				client := s.Bot.MCP(s.Agent, era)
				assert.Contains(t, string(client.Definitions()["notes_refs"]),
					`"$ref":"#/$defs/id"`, `"maximum":9007199254740993`)
				result := string(client.Request("tools/call", apptest.ToolCall("notes_refs", arguments)).RPC().Result)
				assert.Contains(t, result, `"structuredContent":`+arguments, `"novel":1`, `"theirs":2`)
				assert.NotContains(t, result, "forged")
			}
			assert.Contains(t, s.Bot.Submit(s.Agent, "notes_refs", arguments).Want(200).Body, `"structuredContent":`+arguments)
			s.WantEffects(arguments, arguments, arguments)
		})
	}
}

func TestThePolicyDecidesWhichCallsWait(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	unstated := object{"account": "organization", "connection_id": s.Connection.ID}
	for name, policy := range map[string]struct {
		binding     object
		read, write int
	}{
		"none":     {apptest.Bind(s.Connection, "none"), 200, 200},
		"writes":   {apptest.Bind(s.Connection, "writes"), 200, 202},
		"all":      {apptest.Bind(s.Connection, "all"), 202, 202},
		"unstated": {unstated, 200, 202},
	} {
		a := s.Owner.Publish(policy.binding)
		got := []int{s.Bot.Submit(a, "notes_read", `{}`).Status, s.Bot.Submit(a, "notes_write", `{}`).Status}
		assert.Equal(t, "a read and a write under "+name, got, []int{policy.read, policy.write})
	}
	s.WantEffects(`{}`)
}

func TestADirectCallIsOneUpstreamRequestAndNoWorkflow(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	before := s.Server.Count()
	for _, tool := range []string{"notes_read", "notes_write", "notes_write"} {
		c := apptest.As[apptest.Call](s.Bot.Submit(s.Agent, tool, `{}`), 200)
		if _, err := apptest.TemporalClient(t).DescribeWorkflowExecution(t.Context(), "call/"+c.ID, ""); err == nil {
			t.Errorf("%s started a workflow", tool)
		}
	}
	assert.Equal(t, "the requests that the server got", s.Server.Count()-before, 3)
	s.WantEffects(`{}`, `{}`)
}

func TestAToolsOwnErrorIsAFailedCallAndAHealthyServer(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{OnCall: func(c *mcpserver.Call) { c.Fail("No such page.") }})
	result := s.Bot.MCP(s.Agent, apptest.OldEra).Call("notes_read", `{"text":"private words"}`)
	assert.Equal(t, "the result", []any{result.IsError, result.Text()}, []any{true, "No such page."})
	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	assert.Contains(t, string(s.Bot.AwaitCall(held, "failed").Result), "No such page.")

	log := s.Owner.Get("/mcp-connections/" + s.Connection.ID + "/calls")
	assert.NotContains(t, log.Body, "private words", "No such page.")
	for _, c := range apptest.As[apptest.List[apptest.Call]](log, 200).Items {
		assert.Equal(t, c.Tool+" in the log", c.Status, "failed")
	}
	assert.Equal(t, "the number of calls in the log", len(s.Calls()), 2)
	assert.Equal(t, "the server", s.ChangeConnection(object{}).LastStatus, "ok")
}

func TestANewEraClientsCancellationReachesTheServer(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		t.Run(string(transport), func(t *testing.T) {
			s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Transport: transport})
			cancelled, arrived := make(chan bool, 1), make(chan bool, 1)
			s.Server.OnCall(func(c *mcpserver.Call) {
				arrived <- true
				cancelled <- !c.Wait(nil)
			})
			session := s.Bot.GoSDK(s.Agent, nil)
			ctx, cancel := context.WithCancel(t.Context())
			go session.CallTool(ctx, &mcp.CallToolParams{Name: "notes_read"}) //nolint:errcheck // It is cancelled.
			testkit.Receive(t, "the call", arrived)
			cancel()
			testkit.Receive(t, "the cancellation", cancelled)
			testkit.Eventually(t, "the log to say so", func() bool {
				log := s.Calls()
				return len(log) == 1 && log[0].Status == "cancelled"
			})
		})
	}
}

func TestACallEndsAtItsConnectionsTimeLimit(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.ChangeConnection(object{"timeout_seconds": 1})
	s.Stall()
	assert.Equal(t, "a read", apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Status, "failed")
	var write apptest.Call
	testkit.Eventually(t, "a write that reaches the server within its second", func() bool {
		before := len(s.Server.Effects())
		write = apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_write", `{}`), 200)
		return len(s.Server.Effects()) > before
	})
	assert.Equal(t, "a write", write.Status, "outcome_unknown")
	assert.Contains(t, write.Error, "limit is 1 s")
}

func TestCallsPastTheRateAreRefusedAndNotSent(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "SLUICE_CALL_RATE=2").Administrator(t).NewScene("none", mcpserver.Options{})
	var refused apptest.Reply
	var refusedOverMCP apptest.ToolResult
	var ran []string
	// An allowance of 2 a minute gains a call every 30 seconds.
	testkit.InTime(t, 30*time.Second, func() {
		bot := s.Owner.NewKey("agents:run")
		before := len(s.Server.Effects())
		bot.Submit(s.Agent, "notes_write", `{"n":1}`).Want(200)
		bot.MCP(s.Agent, apptest.NewEra).Call("notes_write", `{"n":2}`)
		refused = bot.Submit(s.Agent, "notes_write", `{"n":3}`)
		refusedOverMCP = bot.MCP(s.Agent, apptest.NewEra).Call("notes_write", `{"n":4}`)
		s.Owner.NewKey("agents:run").Submit(s.Agent, "notes_write", `{"n":5}`).Want(200)
		ran = s.Server.Effects()[before:]
	})

	refused.Refused(429, "2 tool calls")
	if refused.Header.Get("Retry-After") == "" {
		t.Error("the refusal has no Retry-After")
	}
	assert.Contains(t, refusedOverMCP.Text(), "2 tool calls")
	assert.Equal(t, "the writes that ran", ran, []string{`{"n":1}`, `{"n":2}`, `{"n":5}`})
}

func TestARevocationReachesTheOtherProcess(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	elsewhere := s.Bot.On(apptest.SharedReplica(t))
	elsewhere.Submit(s.Agent, "notes_read", `{}`).Want(200)

	s.Owner.Delete("/api-keys/" + s.Bot.ID).Want(204)

	s.Bot.Submit(s.Agent, "notes_read", `{}`).Refused(401)
	testkit.Eventually(t, "the other process to refuse",
		func() bool { return elsewhere.Submit(s.Agent, "notes_read", `{}`).Status == 401 })
}
