package mcp_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"sluice/internal/client/mcp"
	"sluice/internal/testkit/mcpserver"
)

func TestArgumentsAndResultsPassByteForByte(t *testing.T) {
	const arguments = "{ \"b\" : \"\\u00e9<&>\",\n\t\"a\": [ ] }"
	const result = "{\"future\": {\"x\":1.0},\n \"content\":[{\"type\":\"text\",\"text\":\"cut \\ud83d\"}] }"
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport, OnCall: func(c *mcpserver.Call) {
			c.Run()
			c.Result(result)
		}})
		if got := c.mustWrite(arguments).Raw; string(got) != result {
			t.Errorf("result = %s", got)
		}
		wantEffects(t, server, arguments)
	})
}

func TestMissingArgumentsAreAnEmptyObject(t *testing.T) {
	server, c := start(t, mcpserver.Options{})
	c.mustWrite("")
	c.mustWrite("null")
	for _, r := range server.Requests("tools/call") {
		wantText(t, r.Body, `"arguments":{}`)
	}
}

func TestArgumentsThatAreNoObjectAreNotSent(t *testing.T) {
	server, c := start(t, mcpserver.Options{})
	for _, arguments := range []string{`[]`, `"x"`, `{"a":`, `{},"name":"other"`, `{}{}`} {
		_, err := c.write(arguments)
		wantFailure(t, err, mcp.Invalid, mcp.NotRun)
	}
	if server.Count() != 0 {
		t.Errorf("the server received %s", methodsSeen(server))
	}
}

func TestACallOnAnOpenSessionIsOneRequest(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		c.mustWrite(`{}`)
		before := server.Count()
		for range 10 {
			c.mustWrite(`{}`)
		}
		if got := server.Count() - before; got != 10 {
			t.Errorf("10 calls took %d requests", got)
		}
	})
}

func TestCallsReuseConnections(t *testing.T) {
	for _, events := range []bool{false, true} {
		server, c := start(t, mcpserver.Options{EventReplies: events})
		for range 100 {
			c.mustWrite(`{}`)
		}
		// A call can begin while the end of the last event stream is still on its way.
		if got := server.Connections(); got > 50 {
			t.Errorf("100 calls took %d connections (event replies: %t)", got, events)
		}
	}
}

func TestConcurrentCallsEachGetTheirOwnAnswer(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		var calls sync.WaitGroup
		for i := range 40 {
			calls.Go(func() {
				arguments := fmt.Sprintf(`{"n":%d}`, i)
				result, err := c.write(arguments)
				if err != nil {
					t.Error(err)
				}
				wantText(t, result.Raw, arguments)
			})
		}
		calls.Wait()
		wantCount(t, server, "server/discover", 1)
		wantCount(t, server, "tools/call", 40)
	})
}

func TestProgressArrivesInOrderWhileTheToolRuns(t *testing.T) {
	want := []mcp.Progress{{Progress: 1, Total: 3, Message: "one"}, {Progress: 2.5}, {Progress: 3, Total: 3, Message: "done"}}
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		seen := make(chan struct{}, len(want))
		_, c := start(t, mcpserver.Options{Transport: transport, OnCall: func(c *mcpserver.Call) {
			c.Progress(1, 3, "one")
			c.Wait(seen)
			c.Progress(2.5, 0, "")
			c.Progress(3, 3, "done")
		}})
		var got []mcp.Progress
		r := request("write", `{}`)
		r.OnProgress = func(p mcp.Progress) {
			got = append(got, p)
			seen <- struct{}{}
		}
		c.mustCall(r)
		if !slices.Equal(got, want) {
			t.Errorf("progress = %v", got)
		}
	})
}

func TestCancellingACallCancelsItAtTheServer(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		gate := holdCalls(server)
		ctx, cancel := context.WithCancel(t.Context())
		done := c.beginWrite(ctx, held)
		call := receive(t, gate.arrived)
		cancel()
		if err := failureOf(t, receive(t, done), mcp.Cancelled, mcp.Unknown); !errors.Is(err, context.Canceled) {
			t.Error("the error does not wrap context.Canceled")
		}
		receive(t, call.Cancelled())
	})
}

func TestAServersOwnRequestsAreAnsweredDuringACall(t *testing.T) {
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		answers := make(chan string, 2)
		_, c := start(t, mcpserver.Options{Transport: transport, Token: "good", OnCall: func(c *mcpserver.Call) {
			answers <- c.Ask("ping")
			answers <- c.Ask("sampling/createMessage")
		}})
		c.withToken("good").mustWrite(`{}`)
		wantText(t, receive(t, answers), `"result":{}`)
		wantText(t, receive(t, answers), `"code":-32601`)
	})
}

func TestAJSONRPCErrorKeepsTheServersWordsApart(t *testing.T) {
	refusal := reply{200, asJSON, `{"id":$id,"error":{"code":-32602,"message":"No such seat.","data":{"seat":9007199254740993}}}`}
	_, c := start(t, mcpserver.Options{Intercept: refusal.to("tools/call")})
	_, err := c.write(`{}`)
	got := failureOf(t, err, mcp.RPC, mcp.Answered).RPC
	if got.Code != -32602 || got.Message != "No such seat." || string(got.Data) != `{"seat":9007199254740993}` {
		t.Errorf("RPC = %d %q %s", got.Code, got.Message, got.Data)
	}
}
