package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestEveryPairingOfErasPassesEveryDigitAndField(t *testing.T) {
	t.Parallel()
	const arguments = `{"n":9007199254740993,"x":1.10,"text":"<a&b>"}`
	for _, transport := range mcpserver.Transports {
		t.Run(string(transport), func(t *testing.T) {
			s := shared(t).scene(t, "none", mcpserver.Options{
				Transport: transport, Tools: []string{mcpserver.RefsTool},
				OnCall: func(c *mcpserver.Call) {
					c.Run()
					c.Result(`{"content":[],"structuredContent":` + c.Arguments + `,"novel":1,"_meta":{"theirs":2,"sluice/call":{"status":"forged"}}}`)
				},
			})
			for _, era := range eras {
				client := s.bot.mcp(s.agent, era)
				contains(t, string(client.definitions()["notes_refs"]), `"$ref":"#/$defs/id"`, `"maximum":9007199254740993`)
				result := string(client.request("tools/call", toolCall("notes_refs", arguments)).rpc().Result)
				contains(t, result, `"structuredContent":`+arguments, `"novel":1`, `"theirs":2`)
				lacks(t, result, "forged")
			}
			contains(t, s.bot.submit(s.agent, "notes_refs", arguments).want(200).Body, `"structuredContent":`+arguments)
			s.effects(arguments, arguments, arguments)
		})
	}
}

func TestThePolicyDecidesWhichCallsWait(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	unstated := object{"account": "organization", "connection_id": s.connection.ID}
	for name, policy := range map[string]struct {
		binding     object
		read, write int
	}{
		"none":     {bind(s.connection, "none"), 200, 200},
		"writes":   {bind(s.connection, "writes"), 200, 202},
		"all":      {bind(s.connection, "all"), 202, 202},
		"unstated": {unstated, 200, 202},
	} {
		a := s.owner.publish(policy.binding)
		got := []int{s.bot.submit(a, "notes_read", `{}`).Status, s.bot.submit(a, "notes_write", `{}`).Status}
		equal(t, "a read and a write under "+name, got, []int{policy.read, policy.write})
	}
	s.effects(`{}`)
}

func TestADirectCallIsOneUpstreamRequestAndNoWorkflow(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	before := s.server.Count()
	for _, tool := range []string{"notes_read", "notes_write", "notes_write"} {
		c := as[call](s.bot.submit(s.agent, tool, `{}`), 200)
		if _, err := temporalClient(t).DescribeWorkflowExecution(t.Context(), "call/"+c.ID, ""); err == nil {
			t.Errorf("%s started a workflow", tool)
		}
	}
	equal(t, "the requests that the server got", s.server.Count()-before, 3)
	s.effects(`{}`, `{}`)
}

func TestAToolsOwnErrorIsAFailedCallAndAHealthyServer(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{OnCall: func(c *mcpserver.Call) { c.Fail("No such page.") }})
	result := s.bot.mcp(s.agent, oldEra).call("notes_read", `{"text":"private words"}`)
	equal(t, "the result", []any{result.IsError, result.text()}, []any{true, "No such page."})
	held := s.hold(`{}`)
	s.owner.approve(held)
	contains(t, string(s.bot.await(held, "failed").Result), "No such page.")

	log := s.owner.get("/mcp-connections/" + s.connection.ID + "/calls")
	lacks(t, log.Body, "private words", "No such page.")
	for _, c := range as[list[call]](log, 200).Items {
		equal(t, c.Tool+" in the log", c.Status, "failed")
	}
	equal(t, "the number of calls in the log", len(s.calls()), 2)
	equal(t, "the server", s.change(object{}).LastStatus, "ok")
}

func TestANewEraClientsCancellationReachesTheServer(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		t.Run(string(transport), func(t *testing.T) {
			s := shared(t).scene(t, "writes", mcpserver.Options{Transport: transport})
			cancelled, arrived := make(chan bool, 1), make(chan bool, 1)
			s.server.OnCall(func(c *mcpserver.Call) {
				arrived <- true
				cancelled <- !c.Wait(nil)
			})
			session := s.bot.goSDK(s.agent, nil)
			ctx, cancel := context.WithCancel(t.Context())
			go session.CallTool(ctx, &mcp.CallToolParams{Name: "notes_read"}) //nolint:errcheck // It is cancelled.
			receive(t, "the call", arrived)
			cancel()
			receive(t, "the cancellation", cancelled)
			testkit.Eventually(t, "the log to say so", func() bool {
				log := s.calls()
				return len(log) == 1 && log[0].Status == "cancelled"
			})
		})
	}
}

func TestACallEndsAtItsConnectionsTimeLimit(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.change(object{"timeout_seconds": 1})
	s.stall()
	equal(t, "a read", as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Status, "failed")
	var write call
	testkit.Eventually(t, "a write that reaches the server within its second", func() bool {
		before := len(s.server.Effects())
		write = as[call](s.bot.submit(s.agent, "notes_write", `{}`), 200)
		return len(s.server.Effects()) > before
	})
	equal(t, "a write", write.Status, "outcome_unknown")
	contains(t, write.Error, "limit is 1 s")
}

func TestCallsPastTheRateAreRefusedAndNotSent(t *testing.T) {
	t.Parallel()
	s := start(t, "SLUICE_CALL_RATE=2").administrator(t).scene("none", mcpserver.Options{})
	var refused reply
	var refusedOverMCP toolResult
	var ran []string
	// An allowance of 2 a minute gains a call every 30 seconds.
	testkit.InTime(t, 30*time.Second, func() {
		bot, before := s.owner.key("agents:run"), len(s.server.Effects())
		bot.submit(s.agent, "notes_write", `{"n":1}`).want(200)
		bot.mcp(s.agent, newEra).call("notes_write", `{"n":2}`)
		refused = bot.submit(s.agent, "notes_write", `{"n":3}`)
		refusedOverMCP = bot.mcp(s.agent, newEra).call("notes_write", `{"n":4}`)
		s.owner.key("agents:run").submit(s.agent, "notes_write", `{"n":5}`).want(200)
		ran = s.server.Effects()[before:]
	})

	refused.refused(429, "2 tool calls")
	if refused.Header.Get("Retry-After") == "" {
		t.Error("the refusal has no Retry-After")
	}
	contains(t, refusedOverMCP.text(), "2 tool calls")
	equal(t, "the writes that ran", ran, []string{`{"n":1}`, `{"n":2}`, `{"n":5}`})
}

func TestARevocationReachesTheOtherProcess(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	elsewhere := s.bot.on(sharedReplica(t))
	elsewhere.submit(s.agent, "notes_read", `{}`).want(200)

	s.owner.delete("/api-keys/" + s.bot.ID).want(204)

	s.bot.submit(s.agent, "notes_read", `{}`).refused(401)
	testkit.Eventually(t, "the other process to refuse", func() bool { return elsewhere.submit(s.agent, "notes_read", `{}`).Status == 401 })
}
