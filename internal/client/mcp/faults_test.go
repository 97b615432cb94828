package mcp_test

import (
	"net/http"
	"testing"

	"sluice/internal/client/mcp"
	"sluice/internal/testkit/mcpserver"
)

// Each test here is a fault that real servers have shown to other MCP clients.

func TestAForgottenSessionIsReplacedAndTheCallSentOnceMore(t *testing.T) {
	refusals := map[string]mcpserver.Refusal{
		"404":               {Status: 404},
		"400 in plain text": {Status: 400, Body: "No transport found for sessionId"},
		"400 in JSON-RPC":   {Status: 400, Body: `{"jsonrpc":"2.0","error":{"code":-32000,"message":"Bad Request: No valid session ID provided"},"id":null}`},
		"401":               {Status: 401, Body: "Unauthorized: Session not found"},
	}
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		for name, refusal := range refusals {
			t.Run(name, func(t *testing.T) {
				server, c := start(t, mcpserver.Options{Transport: transport, SessionRefusal: refusal})
				c.Transport = mcp.Transport(transport)
				c.mustWrite(`{"n":1}`)
				server.ForgetSessions()
				c.mustWrite(`{"n":2}`)
				wantEffects(t, server, `{"n":1}`, `{"n":2}`)
				wantCount(t, server, "tools/call", 3)
				wantCount(t, server, "initialize", 2)
			})
		}
	})
}

func TestACallAfterARestartRunsOnce(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		c.mustDescribe()
		server.Restart()
		r := request("write", `{}`)
		r.FreshConnection = true
		c.mustCall(r)
		wantEffects(t, server, `{}`)
	})
}

func TestAnyRefusalOfDiscoverLeadsToInitialize(t *testing.T) {
	for name, refusal := range map[string]reply{
		"method not found":    {200, asJSON, `{"jsonrpc":"2.0","id":$id,"error":{"code":-32601,"message":"no"}}`},
		"an error without id": {400, asJSON, `{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"Server not initialized"}}`},
		"older versions only": {400, asJSON, `{"jsonrpc":"2.0","id":$id,"error":{"code":-32022,"message":"no","data":{"supported":["2025-06-18"]}}}`},
		"an empty result":     {200, asJSON, `{"jsonrpc":"2.0","id":$id,"result":{}}`},
		"an empty stream":     {200, asEvents, ""},
		"200 in plain text":   {200, "text/plain", "Unknown method"},
		"202":                 {status: 202},
		"400 in plain text":   {400, "text/plain", "Missing session"},
		"403 of a gateway":    {403, asJSON, `{"message":"Missing Authentication Token"}`},
		"404":                 {404, asHTML, "<h1>Not Found</h1>"},
		"422":                 {422, "text/plain", "Unexpected message, expect initialize request"},
		"501":                 {status: 501},
	} {
		t.Run(name, func(t *testing.T) {
			_, c := start(t, mcpserver.Options{Intercept: refusal.to("server/discover")})
			if got := c.mustDescribe().Transport; got != mcp.StreamableLegacy {
				t.Errorf("transport = %s", got)
			}
		})
	}
}

func TestAnEndpointEventInReplyToAPostLeadsToSSE(t *testing.T) {
	server, c := start(t, mcpserver.Options{Transport: mcpserver.SSE, EndpointOnPost: true})
	if got := c.mustDescribe().Transport; got != mcp.SSE {
		t.Errorf("transport = %s", got)
	}
	c.mustWrite(`{}`)
	wantEffects(t, server, `{}`)
}

func TestEveryPageOfToolsIsRead(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport, Tools: numberedTools(5), PageSize: 2})
		described := c.mustDescribe()
		wantTools(t, described, "t0", "t1", "t2", "t3", "t4")
		wantProblem(t, described, "")
		wantCount(t, server, "tools/list", 3)
	})
}

func TestToolsAlreadyReadSurviveBrokenPaging(t *testing.T) {
	for name, test := range map[string]struct {
		laterPage func(http.ResponseWriter, *mcpserver.Request)
		problem   string
	}{
		"a 500":                 {reply{status: 500}.answer, "a later page failed. The server failed (HTTP 500)."},
		"a refused cursor":      {reply{200, asJSON, `{"id":$id,"error":{"code":-32602}}`}.answer, "a later page failed"},
		"no list":               {reply{200, asJSON, `{"id":$id,"result":{}}`}.answer, "a later page failed"},
		"a dropped connection":  {func(http.ResponseWriter, *mcpserver.Request) { panic(http.ErrAbortHandler) }, "a later page failed"},
		"the same cursor again": {reply{200, asJSON, `{"id":$id,"result":{"tools":[],"nextCursor":"2"}}`}.answer, "never end"},
		"new cursors for ever":  {reply{200, asJSON, `{"id":$id,"result":{"tools":[],"nextCursor":"c$id"}}`}.answer, "never end"},
	} {
		t.Run(name, func(t *testing.T) {
			_, c := start(t, mcpserver.Options{Tools: numberedTools(4), PageSize: 2, Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
				return r.Params.Cursor != nil && intercept("tools/list", test.laterPage)(w, r)
			}})
			described := c.mustDescribe()
			wantTools(t, described, "t0", "t1")
			wantProblem(t, described, test.problem)
		})
	}
}

// That real clients accept the outcome is shown by TestRealClientsAcceptARepairedList.
func TestOneOddToolLeavesTheOthersWorking(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		_, c := start(t, mcpserver.Options{Transport: transport, Tools: []string{mcpserver.OddTool, `"no tool"`, mcpserver.WriteTool}})
		described := c.mustDescribe()
		wantTools(t, described, "odd", "write")
		wantProblem(t, described, "Tool number 2 was left out")
		const repaired = `{"name":"odd","inputSchema":{"properties":{"x":{}},"type":"object"},"annotations":{}}`
		if odd := described.Tools[0]; string(odd.Definition) != repaired || odd.ReadOnly {
			t.Errorf("the odd tool became %s, read-only %t", odd.Definition, odd.ReadOnly)
		}
		c.mustWrite(`{}`)
	})
}

func TestASchemaWithDefsAndRefsPassesWhole(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		_, c := start(t, mcpserver.Options{Transport: transport, Tools: []string{mcpserver.RefsTool}})
		if got := c.mustDescribe().Tools[0].Definition; string(got) != mcpserver.RefsTool {
			t.Errorf("definition = %s", got)
		}
	})
}

func TestNoDigitChangesOnTheWayThereOrBack(t *testing.T) {
	const arguments = `{"id":9007199254740993,"price":1.10,"huge":1e400,"zero":-0}`
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		wantText(t, c.mustWrite(arguments).Raw, `"structuredContent":`+arguments)
		wantEffects(t, server, arguments)
	})
}

func TestACallWhoseConnectionDropsIsUnknownAndNotSentAgain(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport, OnCall: mcpserver.RunThenDrop})
		c.Header = http.Header{"Idempotency-Key": {"k"}} // net/http takes this as leave to replay a POST
		_, err := c.write(`{"n":1}`)
		wantFailure(t, err, mcp.Unreachable, mcp.Unknown)
		wantCount(t, server, "tools/call", 1)
		wantEffects(t, server, `{"n":1}`)
	})
}

func TestAToolsOwnFailureIsAResultAndNoFaultOfTheServer(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		if c.mustWrite(`{"isError":true}`).IsError {
			t.Error("an isError inside the content marked the result as failed")
		}
		before := server.Count()
		server.OnCall(func(c *mcpserver.Call) { c.Fail("The session has no seats left.") })
		result := c.mustWrite(`{}`)
		wantText(t, result.Raw, "no seats left")
		if !result.IsError || server.Count() != before+1 {
			t.Errorf("IsError = %t after %d requests", result.IsError, server.Count()-before)
		}
	})
}
