package mcp_test

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"sluice/internal/client/mcp"
	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func sessionOf(r *mcpserver.Request) string {
	return r.HTTP.Header.Get("Mcp-Session-Id") + r.HTTP.URL.Query().Get("session")
}

func TestAccountsNeverShareASession(t *testing.T) {
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		for _, account := range []string{"ada", "bob", "ada", "bob", "", ""} {
			c.as(account).withToken("the same").mustWrite(`{}`)
		}
		var sessions []string
		distinct := map[string]bool{}
		for _, r := range server.Requests("tools/call") {
			sessions, distinct[sessionOf(r)] = append(sessions, sessionOf(r)), true
		}
		if sessions[0] != sessions[2] || sessions[1] != sessions[3] || len(distinct) != 4 {
			t.Errorf("sessions = %q", sessions)
		}
	})
}

func TestAnAccountWhoseURLChangesLeavesItsSessionBehind(t *testing.T) {
	old, current := mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{})
	c := connect(t, old.URL, current.URL)
	c.withToken("old").mustDescribe()
	before := old.Count()
	c.URL = current.URL
	c.withToken("new").mustWrite(`{}`)
	c.Close()
	wantEffects(t, current, `{}`)
	if old.Count() != before {
		t.Errorf("the old server received %s", methodsSeen(old))
	}
}

func TestARenewedTokenKeepsTheSession(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport, Token: "first"})
		c.withToken("first").mustWrite(`{}`)
		server.Change(func(o *mcpserver.Options) { o.Token = "second" })
		c.withToken("second").mustWrite(`{}`)
		wantCount(t, server, "server/discover", 1)
	})
}

func TestOneCallersTimeoutHurtsNoOther(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		gate := holdCalls(server)
		ctx, pass := withDeadline(t)
		hasty := c.beginWrite(ctx, `{"held":"hasty"}`) // its context is the one that opened the session
		hastyCall := receive(t, gate.arrived)
		waiting := c.beginWrite(t.Context(), held)
		receive(t, gate.arrived)

		pass()
		if err := failureOf(t, receive(t, hasty), mcp.Timeout, mcp.Unknown); !errors.Is(err, context.DeadlineExceeded) {
			t.Error("the error does not wrap context.DeadlineExceeded")
		}
		receive(t, hastyCall.Cancelled())
		gate.open()
		if err := receive(t, waiting); err != nil {
			t.Fatal(err)
		}
		c.mustWrite(`{}`)
		wantEffects(t, server, held, `{}`)
		wantCount(t, server, "server/discover", 1)
	})
}

func TestOneCallers401HurtsNoOther(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		arrived, release := make(chan struct{}), make(chan struct{})
		server, c := start(t, mcpserver.Options{Transport: transport, Token: "good", OnCall: func(c *mcpserver.Call) {
			close(arrived)
			c.Wait(release)
			if transport != mcpserver.Streamable {
				c.Ask("ping") // the answer must not go out with the refused token
			}
		}})
		running := c.withToken("good").beginWrite(t.Context(), held)
		receive(t, arrived)

		_, err := c.withToken("expired").write(`{}`)
		wantFailure(t, err, mcp.Unauthorized, mcp.NotRun)
		close(release)
		if err := receive(t, running); err != nil {
			t.Fatal(err)
		}
		wantEffects(t, server, held)
	})
}

// holdHandshake stalls the first server/discover until release is called.
func holdHandshake(server *mcpserver.Server) (arrived <-chan struct{}, release func()) {
	in, out := make(chan struct{}), make(chan struct{})
	var first sync.Once
	server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, r *mcpserver.Request) bool {
			first.Do(func() {
				close(in)
				select {
				case <-out:
				case <-r.HTTP.Context().Done():
				}
			})
			return false
		}
	})
	return in, func() { close(out) }
}

func TestAHandshakeOutlivesTheCallerWhoBeganIt(t *testing.T) {
	server, c := start(t, mcpserver.Options{})
	arrived, release := holdHandshake(server)
	ctx, pass := withDeadline(t)
	hasty := c.beginWrite(ctx, `{"n":1}`)
	receive(t, arrived)
	waiting := c.beginWrite(t.Context(), `{"n":2}`)
	testkit.Eventually(t, "the second caller to join", func() bool { return c.Users(c.Account) == 2 })

	pass()
	wantFailure(t, receive(t, hasty), mcp.Timeout, mcp.NotRun)
	release()
	if err := receive(t, waiting); err != nil {
		t.Fatal(err)
	}
	wantEffects(t, server, `{"n":2}`)
	wantCount(t, server, "server/discover", 1)
}

func TestAHandshakeRefusedForAnotherCallersTokenIsRepeated(t *testing.T) {
	server, c := start(t, mcpserver.Options{Token: "good"})
	arrived, release := holdHandshake(server)
	expired := c.withToken("expired").beginWrite(t.Context(), `{}`)
	receive(t, arrived)
	good := c.withToken("good").beginWrite(t.Context(), `{}`)
	testkit.Eventually(t, "the second caller to join", func() bool { return c.Users(c.Account) == 2 })

	release()
	wantFailure(t, receive(t, expired), mcp.Unauthorized, mcp.NotRun)
	if err := receive(t, good); err != nil {
		t.Fatal(err)
	}
}

func TestCallersWhoMeetAForgottenSessionShareOneNewSession(t *testing.T) {
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		c.mustDescribe()
		server.ForgetSessions()
		var calls []<-chan error
		for range 20 {
			calls = append(calls, c.beginWrite(t.Context(), `{}`))
		}
		for _, done := range calls {
			if err := receive(t, done); err != nil {
				t.Error(err)
			}
		}
		if got := len(server.Effects()); got != 20 {
			t.Errorf("the tool ran %d times", got)
		}
		wantCount(t, server, "notifications/initialized", 2)
	})
}

func TestForgetLetsCallsFinishAndSendsTheCredentialNoMore(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport})
		gate := holdCalls(server)
		running := c.withToken("withdrawn").beginWrite(t.Context(), held)
		receive(t, gate.arrived)
		before := server.Count()

		c.Forget(c.Account)
		gate.open()
		if err := receive(t, running); err != nil {
			t.Fatal(err)
		}
		c.mustWrite(`{}`)
		c.Close()
		wantCount(t, server, "server/discover", 2)
		for _, r := range server.Requests()[before:] {
			if r.HTTP.Header.Get("Authorization") != "" {
				t.Errorf("%s carried the withdrawn credential", r.Method)
			}
		}
	})
}

func TestForgetEndsOnlyThatAccountsStream(t *testing.T) {
	server, c := start(t, mcpserver.Options{Transport: mcpserver.SSE})
	c.as("ada").mustDescribe()
	c.as("bob").mustDescribe()
	c.Forget("ada")
	c.Forget("nobody")
	testkit.Eventually(t, "one stream to end", func() bool { return server.Sessions() == 1 })
	c.as("bob").mustWrite(`{}`)
	wantCount(t, server, "GET", 2)
}

func TestSessionsNoLongerNeededAreEnded(t *testing.T) {
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		for name, use := range map[string]func(client){
			"idle": func(c client) {
				c.SetTimeouts(time.Millisecond, time.Hour)
				c.mustWrite(`{}`)
			},
			"without an account": func(c client) { c.as("").mustWrite(`{}`) },
		} {
			t.Run(name, func(t *testing.T) {
				server, c := start(t, mcpserver.Options{Transport: transport, Token: "good"})
				use(c.withToken("good"))
				testkit.Eventually(t, "the session to end", func() bool { return server.Sessions() == 0 })
			})
		}
	})
}

func TestASessionWhoseHandshakeFailsHalfwayIsEnded(t *testing.T) {
	server, c := start(t, mcpserver.Options{Intercept: reply{status: 503}.to("notifications/initialized")})
	_, err := c.describe()
	wantFailure(t, err, mcp.ServerError, mcp.NotRun)
	testkit.Eventually(t, "the session to end", func() bool { return server.Sessions() == 0 })
}

func TestCloseEndsEverySessionAndLeavesNoGoroutine(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server := mcpserver.New(t, mcpserver.Options{Transport: transport, EventReplies: true})
		before := goleak.IgnoreCurrent()
		c := connect(t, server.URL)
		// Without keep-alive, a connection that remains is one that the pool holds.
		c.Header = http.Header{"Connection": {"close"}}
		for _, account := range []string{"ada", "bob", ""} {
			c.as(account).mustWrite(`{}`)
		}
		c.Close()
		testkit.Eventually(t, "the sessions to end", func() bool { return server.Sessions() == 0 })
		goleak.VerifyNone(t, before)

		_, err := c.write(`{}`)
		wantFailure(t, err, mcp.Cancelled, mcp.NotRun)
	})
}

func TestCloseInterruptsAHandshake(t *testing.T) {
	server, c := start(t, mcpserver.Options{})
	arrived, _ := holdHandshake(server)
	waiting := c.beginWrite(t.Context(), `{}`)
	receive(t, arrived)
	c.Close()
	wantFailure(t, receive(t, waiting), mcp.Cancelled, mcp.NotRun)
}

func TestCloseDoesNotBlameTheServerForAStreamThatItEnds(t *testing.T) {
	server, c := start(t, mcpserver.Options{Transport: mcpserver.SSE})
	gate := holdCalls(server)
	running := c.beginWrite(t.Context(), held)
	receive(t, gate.arrived)
	c.Close()
	wantFailure(t, receive(t, running), mcp.Cancelled, mcp.Unknown)
}
