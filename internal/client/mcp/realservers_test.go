package mcp_test

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/testkit/peers"
)

// newGoSDKServer has a tool that echoes, and one that reports progress and then waits to be cancelled.
func newGoSDKServer(cancelled chan<- struct{}) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "real", Version: "1"}, &mcp.ServerOptions{Instructions: "Be brief.", PageSize: 1})
	server.AddTool(&mcp.Tool{Name: "echo", InputSchema: json.RawMessage(mirroredSchema)},
		func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{StructuredContent: r.Params.Arguments}, nil
		})
	server.AddTool(&mcp.Tool{Name: "wait", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(ctx context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			progress := &mcp.ProgressNotificationParams{ProgressToken: r.Params.GetProgressToken(), Progress: 1, Total: 2}
			if err := r.Session.NotifyProgress(ctx, progress); err != nil {
				return nil, err
			}
			<-ctx.Done()
			close(cancelled)
			return nil, ctx.Err()
		})
	return server
}

func TestAGoSDKServerWorksOnEveryTransport(t *testing.T) {
	type getServer = func(*http.Request) *mcp.Server
	for transport, newHandler := range map[mcpclient.Transport]func(getServer) http.Handler{
		mcpclient.Streamable: func(get getServer) http.Handler {
			return mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
		},
		mcpclient.StreamableLegacy: func(get getServer) http.Handler { return mcp.NewStreamableHTTPHandler(get, nil) },
		mcpclient.SSE:              func(get getServer) http.Handler { return mcp.NewSSEHandler(get, nil) },
	} {
		t.Run(string(transport), func(t *testing.T) {
			cancelled := make(chan struct{})
			server := newGoSDKServer(cancelled)
			var handler atomic.Value
			forgetSessions := func() { handler.Store(newHandler(func(*http.Request) *mcp.Server { return server })) }
			forgetSessions()
			c := connect(t, serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.Load().(http.Handler).ServeHTTP(w, r) })))
			t.Cleanup(func() {
				for session := range server.Sessions() {
					_ = session.Close()
				}
			})

			described := c.mustDescribe()
			if described.Transport != transport || described.Name != "real" || described.Instructions != "Be brief." {
				t.Errorf("transport %q, name %q, instructions %q", described.Transport, described.Name, described.Instructions)
			}
			wantTools(t, described, "echo", "wait")

			const arguments = `{"text":" é ","flag":true,"inner":{"n":42},"id":9007199254740993}`
			echo := mcpclient.Request{Tool: described.Tools[0], Arguments: json.RawMessage(arguments)}
			wantText(t, c.mustCall(echo).Raw, arguments)

			_, err := c.Call(t.Context(), c.Target, request("missing", `{}`))
			wantFailure(t, err, mcpclient.RPC, mcpclient.Answered)

			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			wait := request("wait", `{}`)
			wait.OnProgress = func(mcpclient.Progress) { cancel() }
			_, err = c.Call(ctx, c.Target, wait)
			wantFailure(t, err, mcpclient.Cancelled, mcpclient.Unknown)
			receive(t, cancelled)

			forgetSessions()
			wantText(t, c.mustCall(echo).Raw, arguments)
		})
	}
}

func TestServerEverythingWorksOnBothItsTransports(t *testing.T) {
	t.Parallel()
	for peer, transport := range map[peers.Transport]mcpclient.Transport{peers.Streamable: mcpclient.StreamableLegacy, peers.SSE: mcpclient.SSE} {
		t.Run(string(peer), func(t *testing.T) {
			t.Parallel()
			c := connect(t, peers.Everything(t, peer).URL)
			described := c.mustDescribe()
			wantProblem(t, described, "")
			if described.Transport != transport || described.Name == "" || described.Instructions == "" {
				t.Errorf("transport %q, name %q, instructions %.20q", described.Transport, described.Name, described.Instructions)
			}
			at := slices.IndexFunc(described.Tools, func(tool mcpclient.Tool) bool { return tool.Name == "get-structured-content" })
			if at < 0 {
				t.Fatal("get-structured-content is not listed")
			}
			wantText(t, described.Tools[at].Definition, `"outputSchema"`)

			wantText(t, c.mustCall(request("echo", `{"message":"héllo"}`)).Raw, "Echo: héllo")
			if !c.mustCall(request("get-sum", `{"a":"one"}`)).IsError {
				t.Error("invalid arguments gave no failed result")
			}

			var steps []float64
			long := request("trigger-long-running-operation", `{"duration":0.03,"steps":3}`)
			long.OnProgress = func(p mcpclient.Progress) { steps = append(steps, p.Progress) }
			c.mustCall(long)
			if !slices.Equal(steps, []float64{1, 2, 3}) {
				t.Errorf("progress = %v", steps)
			}

			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			long = request("trigger-long-running-operation", `{"duration":600,"steps":6000}`)
			long.OnProgress = func(mcpclient.Progress) { cancel() }
			_, err := c.Call(ctx, c.Target, long)
			wantFailure(t, err, mcpclient.Cancelled, mcpclient.Unknown)
			c.mustCall(request("echo", `{"message":"still here"}`))

			for _, hint := range []mcpclient.Transport{mcpclient.Streamable, mcpclient.StreamableLegacy, mcpclient.SSE} {
				c.Account, c.Transport = "", hint
				if got := c.mustDescribe().Transport; got != transport {
					t.Errorf("starting from %s gave %s", hint, got)
				}
			}
		})
	}
}
