package mcp_test

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestAnHTTPStatusDecidesTheDeliveryOfACallSentOnce(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		for _, test := range []struct {
			status   int
			kind     mcp.Kind
			delivery mcp.Delivery
		}{
			{302, mcp.Protocol, mcp.Unknown},
			{303, mcp.Protocol, mcp.Unknown},
			{400, mcp.Protocol, mcp.NotRun},
			{401, mcp.Unauthorized, mcp.NotRun},
			{403, mcp.Forbidden, mcp.NotRun},
			{408, mcp.Protocol, mcp.Unknown},
			{409, mcp.Protocol, mcp.Unknown},
			{413, mcp.Protocol, mcp.NotRun},
			{429, mcp.RateLimited, mcp.NotRun},
			{499, mcp.Protocol, mcp.Unknown},
			{500, mcp.ServerError, mcp.Unknown},
			{503, mcp.ServerError, mcp.Unknown},
			{504, mcp.ServerError, mcp.Unknown},
		} {
			t.Run(strconv.Itoa(test.status), func(t *testing.T) {
				server, c := start(t, mcpserver.Options{Transport: transport, OnCall: func(c *mcpserver.Call) { c.Status(test.status, "Location", "/mcp") }})
				_, err := c.write(`{}`)
				if got := failureOf(t, err, test.kind, test.delivery).Status; got != test.status {
					t.Errorf("status = %d", got)
				}
				wantCount(t, server, "tools/call", 1)

				server.OnCall(nil)
				c.mustWrite(`{}`)
				wantCount(t, server, "notifications/initialized", handshakes(transport, 1))
			})
		}
	})
}

// handshakes is how often a server hears notifications/initialized for a number of sessions.
func handshakes(transport mcpserver.Transport, sessions int) int {
	if transport == mcpserver.Streamable {
		return 0
	}
	return sessions
}

func TestAReplyDecidesTheDeliveryOfACallSentOnce(t *testing.T) {
	for name, test := range map[string]struct {
		reply    reply
		kind     mcp.Kind
		delivery mcp.Delivery
	}{
		"a JSON-RPC error":              {reply{200, asJSON, `{"id":$id,"error":{"code":-32603}}`}, mcp.RPC, mcp.Answered},
		"an error without an id":        {reply{200, asEvents, "data: {\"id\":null,\"error\":{\"code\":-32700}}\n\n"}, mcp.RPC, mcp.Answered},
		"a tool's error under a 400":    {reply{400, asJSON, `{"id":$id,"error":{"code":-32602}}`}, mcp.RPC, mcp.Answered},
		"a tool's error under a 404":    {reply{404, asJSON, `{"id":$id,"error":{"code":-32002,"message":"No such file"}}`}, mcp.RPC, mcp.Answered},
		"a tool's error about sessions": {reply{400, asJSON, `{"id":$id,"error":{"code":-32000,"message":"Browser session expired"}}`}, mcp.RPC, mcp.Answered},
		"a result that is not JSON":     {reply{200, asJSON, `{"id":$id,"result":{"x":NaN}}`}, mcp.Protocol, mcp.Answered},
		"the same before its id":        {reply{200, asEvents, "data: {\"result\":{\"x\":NaN},\"id\":$id}\n\n"}, mcp.Protocol, mcp.Answered},
		"a null result":                 {reply{200, asJSON, `{"id":$id,"result":null}`}, mcp.Protocol, mcp.Answered},
		"a result of a new type":        {reply{200, asJSON, `{"id":$id,"result":{"resultType":"novel"}}`}, mcp.Protocol, mcp.Answered},
		"a request for input":           {reply{200, asJSON, `{"id":$id,"result":{"resultType":"input_required"}}`}, mcp.Unsupported, mcp.Answered},
		"a task":                        {reply{200, asJSON, `{"id":$id,"result":{"resultType":"task"}}`}, mcp.Unsupported, mcp.Answered},
		"an old-era task":               {reply{200, asJSON, `{"id":$id,"result":{"task":{"taskId":"1"}}}`}, mcp.Unsupported, mcp.Answered},
		"a proxy's web page":            {reply{200, asHTML, "<h1>Back soon</h1>"}, mcp.Protocol, mcp.Unknown},
		"a 202":                         {reply{status: 202}, mcp.Protocol, mcp.Unknown},
		"half an answer":                {reply{200, asJSON, `{"id":$id,"result":{"content":[`}, mcp.Protocol, mcp.Unknown},
		"another request's answer":      {reply{200, asJSON, `{"id":999,"result":{}}`}, mcp.Protocol, mcp.Unknown},
		"a stream without an answer":    {reply{200, asEvents, ": bye\n\n"}, mcp.Unreachable, mcp.Unknown},
		"an endpoint event":             {reply{200, asEvents, "event: endpoint\ndata: /messages\n\n"}, mcp.Protocol, mcp.Unknown},
	} {
		t.Run(name, func(t *testing.T) {
			server, c := start(t, mcpserver.Options{Intercept: test.reply.to("tools/call")})
			_, err := c.write(`{}`)
			wantFailure(t, err, test.kind, test.delivery)
			wantCount(t, server, "tools/call", 1)
		})
	}
}

func TestRetryAfterIsReadInBothForms(t *testing.T) {
	retryAfter := func(value string) time.Duration {
		_, c := start(t, mcpserver.Options{OnCall: func(c *mcpserver.Call) { c.Status(429, "Retry-After", value) }})
		_, err := c.write(`{}`)
		return failureOf(t, err, mcp.RateLimited, mcp.NotRun).RetryAfter
	}
	for value, want := range map[string]time.Duration{"7": 7 * time.Second, "-1": 0, "soon": 0, "Mon, 02 Jan 2006 15:04:05 GMT": 0} {
		if got := retryAfter(value); got != want {
			t.Errorf("%q gave %s", value, got)
		}
	}
	if got := retryAfter(time.Now().Add(24 * time.Hour).UTC().Format(http.TimeFormat)); got.Round(time.Hour) != 24*time.Hour {
		t.Errorf("tomorrow gave %s", got)
	}
}

func TestAServerThatForgetsEverySessionGetsACallTwiceAtMost(t *testing.T) {
	server, c := start(t, mcpserver.Options{Intercept: reply{status: 404}.to("tools/call")})
	_, err := c.write(`{}`)
	wantFailure(t, err, mcp.Protocol, mcp.NotRun)
	wantCount(t, server, "tools/call", 2)
}

func TestALostSessionBehindAnUnclearReplyIsReplacedWithoutResending(t *testing.T) {
	for name, test := range map[string]struct {
		refusal  mcpserver.Refusal
		kind     mcp.Kind
		delivery mcp.Delivery
	}{
		"500": {mcpserver.Refusal{Status: 500, Body: "no such session"}, mcp.ServerError, mcp.Unknown},
		"200": {mcpserver.Refusal{Status: 200, Body: `{"id":null,"error":{"code":-32000,"message":"Session expired"}}`}, mcp.RPC, mcp.Answered},
	} {
		t.Run(name, func(t *testing.T) {
			server, c := start(t, mcpserver.Options{SessionRefusal: test.refusal})
			c.mustDescribe()
			server.ForgetSessions()
			_, err := c.write(`{"n":1}`)
			wantFailure(t, err, test.kind, test.delivery)
			c.mustWrite(`{"n":2}`)
			wantEffects(t, server, `{"n":2}`)
		})
	}
}

func TestACallThatEndsBeforeItIsSentDidNotRun(t *testing.T) {
	t.Run("cancelled at once", func(t *testing.T) {
		server, c := start(t, mcpserver.Options{})
		c.mustDescribe()
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		wantFailure(t, receive(t, c.beginWrite(ctx, `{}`)), mcp.Cancelled, mcp.NotRun)
		wantCount(t, server, "tools/call", 0)
	})
	t.Run("timed out in the handshake", func(t *testing.T) {
		ctx, pass := withDeadline(t)
		abandoned := make(chan struct{})
		_, c := start(t, mcpserver.Options{Intercept: intercept("initialize", func(_ http.ResponseWriter, r *mcpserver.Request) {
			pass()
			<-r.HTTP.Context().Done()
			close(abandoned)
		})})
		wantFailure(t, receive(t, c.beginWrite(ctx, `{}`)), mcp.Timeout, mcp.NotRun)
		receive(t, abandoned)
	})
}

func TestACallRefusedAsItsEventStreamEndsIsSentOnceMore(t *testing.T) {
	var calls atomic.Int32
	server, ends := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.SSE}), &cutter{}
	c := connectThrough(t, egress.Config{LoopbackPorts: portsOf(t, server.URL), Dialer: ends}, server.URL)
	c.Transport = mcp.SSE
	c.mustDescribe()
	server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) bool {
			if r.Method != "tools/call" || calls.Add(1) > 1 {
				return false
			}
			ends.cutFirst()
			w.WriteHeader(http.StatusNotFound)
			return true
		}
	})
	c.mustWrite(`{}`)
	wantEffects(t, server, `{}`)
}

func TestACallThatGetsNoConnectionDidNotRun(t *testing.T) {
	for name, test := range map[string]struct {
		url, header string
		kind        mcp.Kind
		says        string
		dials       int32
	}{
		"refused":      {"https://public.example", "", mcp.Unreachable, "refused the connection", 1},
		"unresolved":   {"https://unknown.example", "", mcp.Unreachable, "unknown.example", 0},
		"blocked":      {"https://private.example", "", mcp.Blocked, "private.example", 0},
		"a bad URL":    {"https://public.example/%zz", "", mcp.Invalid, "URL is not valid", 0},
		"a bad header": {"https://public.example", marker + "\n", mcp.Invalid, "header", 0},
	} {
		t.Run(name, func(t *testing.T) {
			network := &nowhere{}
			c := connectThrough(t, egress.Config{Resolver: network, Dialer: network}, test.url+"/"+marker+"?key="+marker)
			_, err := c.withToken(test.header).write(`{}`)
			wantText(t, failureOf(t, err, test.kind, mcp.NotRun).Error(), test.says)
			wantNoMarker(t, err)
			if got := network.dials.Load(); got != test.dials {
				t.Errorf("%d dials", got)
			}
		})
	}
}

func TestACallToAServerThatWentDownMidSessionDidNotRun(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		server, dialer := mcpserver.New(t, mcpserver.Options{Transport: transport}), &unplugged{}
		c := connectThrough(t, egress.Config{LoopbackPorts: portsOf(t, server.URL), Dialer: dialer}, server.URL)
		c.mustDescribe()
		dialer.out.Store(true)
		server.Stop()
		r := request("write", `{}`)
		r.FreshConnection = true
		_, err := c.Call(t.Context(), c.Target, r)
		wantFailure(t, err, mcp.Unreachable, mcp.NotRun)
	})
}

func TestARecentConnectionIsNotOneThatHasBeenIdleForLong(t *testing.T) {
	t.Parallel()
	server, c := start(t, mcpserver.Options{})
	c.mustDescribe()
	r := request("write", `{}`)
	r.RecentConnection = true
	callFrom := func() string {
		c.mustCall(r)
		calls := server.Requests("tools/call")
		return calls[len(calls)-1].HTTP.RemoteAddr
	}
	var reused string
	testkit.Eventually(t, "two calls in a row to share a connection", func() bool {
		reused = callFrom()
		return callFrom() == reused
	})
	time.Sleep(time.Second)
	if callFrom() == reused {
		t.Error("a call went out on a connection that had been idle for a second")
	}
}

func TestAFreshConnectionIsOneThatNoRequestHasUsed(t *testing.T) {
	server, c := start(t, mcpserver.Options{})
	c.mustDescribe()
	r := request("write", `{}`)
	r.FreshConnection = true
	c.mustCall(r)
	wantEffects(t, server, `{}`)
	fresh := server.Requests("tools/call")[0]
	for _, r := range server.Requests() {
		if r != fresh && r.HTTP.RemoteAddr == fresh.HTTP.RemoteAddr {
			t.Errorf("%s used the same connection", r.Method)
		}
	}
}
