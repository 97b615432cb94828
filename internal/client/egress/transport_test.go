package egress

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func sayHowItArrived(w http.ResponseWriter, r *http.Request) {
	_, _ = fmt.Fprintf(w, "%s host=%s sni=%s", r.Proto, r.Host, r.TLS.ServerName)
}

// watchWrites returns a context whose flag is set once a request under it starts to be written.
func watchWrites(ctx context.Context) (context.Context, *atomic.Bool) {
	var wrote atomic.Bool
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteHeaderField: func(string, []string) { wrote.Store(true) },
		WroteRequest:     func(httptrace.WroteRequestInfo) { wrote.Store(true) },
	}), &wrote
}

func TestCheckedAddressIsDialledAndTheNameKept(t *testing.T) {
	n := newNetwork(t)
	n.answer("mcp.example.com", "::ffff:"+publicA)
	server := n.serveTLS(publicA+":443", sayHowItArrived)
	g := n.guard(Config{CAFile: caFile(t, server)})

	wantReply(t, g.Client(MCP), "https://mcp.example.com/mcp", "HTTP/2.0 host=mcp.example.com sni=mcp.example.com")
	n.wantDials(publicA + ":443")
	if lookups, _ := n.counts(); lookups != 1 {
		t.Errorf("%d lookups, want one for both the check and the dial", lookups)
	}
}

func TestAnswerThatChangesBetweenUsesIsCheckedAgain(t *testing.T) {
	n := newNetwork(t)
	n.answer("mcp.example.com", publicA)
	n.serve(publicA+":80", say("public"))
	n.serve("10.0.0.1:80", say("private"))
	n.serve("127.0.0.1:80", say("loopback"))
	g := n.guard(Config{LoopbackPorts: setting[Ports](t, "80")})
	if _, err := g.Check(t.Context(), MCP, "http://mcp.example.com"); err != nil {
		t.Fatal(err)
	}
	wantReply(t, g.Client(MCP), "http://mcp.example.com", "public")

	n.answer("mcp.example.com", "10.0.0.1")
	wantReply(t, g.Client(MCP), "http://mcp.example.com", "public") // on the connection that was checked
	g.Client(MCP).CloseIdleConnections()
	for _, answer := range [][]string{{"10.0.0.1"}, {"127.0.0.1"}, {publicA, "10.0.0.1"}} {
		n.answer("mcp.example.com", answer...)
		_, err := get(t.Context(), g.Client(MCP), "http://mcp.example.com")
		wantRefusal(t, err, Blocked, "mcp.example.com resolves to")
	}
	n.wantDials(publicA + ":80")
}

func TestNextAddressIsTriedWithoutAskingDNSAgain(t *testing.T) {
	n := newNetwork(t)
	n.answer("mcp.example.com", "2606:2800:220:1::1", publicA, publicB)
	n.silent = []string{"[2606:2800:220:1::1]:80"}
	n.serve(publicB+":80", say("third"))

	wantReply(t, n.guard(Config{}).Client(MCP), "http://mcp.example.com", "third")
	n.wantDials("[2606:2800:220:1::1]:80", publicA+":80", publicB+":80")
	if lookups, _ := n.counts(); lookups != 1 {
		t.Errorf("%d lookups, want 1", lookups)
	}
}

func TestConnectingGetsThreeSecondsInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNetwork(t)
		n.answer("mcp.example.com", publicA, publicB)
		n.silent = []string{publicA + ":443", publicB + ":443"}

		start := time.Now()
		_, err := get(t.Context(), n.guard(Config{}).Client(MCP), "https://mcp.example.com/?key="+marker)
		wantExplanation(t, err, "mcp.example.com did not accept a connection in time")
		if took := time.Since(start); took != 3*time.Second {
			t.Errorf("gave up after %v", took)
		}
	})
}

type dialerFunc func(address string) net.Conn

func (f dialerFunc) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	return f(address), nil
}

func TestConnectionThatArrivesSecondIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late, lateServer := net.Pipe()
		prompt, _ := net.Pipe()
		addrs := []netip.AddrPort{netip.MustParseAddrPort(publicA + ":80"), netip.MustParseAddrPort(publicB + ":80")}
		conn, err := dialAny(t.Context(), dialerFunc(func(address string) net.Conn {
			if address == addrs[1].String() {
				return prompt
			}
			time.Sleep(time.Second)
			return late
		}), addrs)
		if err != nil || conn != prompt {
			t.Errorf("got %v, %v; want the prompt connection", conn, err)
		}
		if _, err := io.ReadAll(lateServer); err != nil {
			t.Errorf("the late connection ended with %v", err)
		}
	})
}

func TestLocalhostIsReachedOnEitherFamilyWithoutDNS(t *testing.T) {
	n := newNetwork(t)
	n.answer("localhost", publicA)
	n.serve("[::1]:3001", say("mine"))

	wantReply(t, n.guard(Config{LoopbackPorts: setting[Ports](t, "3001")}).Client(General), "http://localhost:3001", "mine")
	n.wantDials("127.0.0.1:3001", "[::1]:3001")
}

func TestPooledConnectionIsNotLentToANarrowerReach(t *testing.T) {
	n := newNetwork(t)
	n.answer("mcp.example.com", "10.0.0.1")
	server := n.serveTLS("10.0.0.1:443", say("listed"))
	g := n.guard(Config{MCPAllowedHosts: setting[Allowlist](t, "mcp.example.com"), CAFile: caFile(t, server)})

	wantReply(t, g.Client(MCP), "https://mcp.example.com", "listed")
	for _, reach := range []Reach{General, Public} {
		_, err := get(t.Context(), g.Client(reach), "https://mcp.example.com")
		wantRefusal(t, err, Blocked, "private")
	}
	_, err := get(t.Context(), g.Client(MCP), "https://me:"+marker+"@mcp.example.com")
	wantRefusal(t, err, Malformed, "user name or password")
}

func TestManyCallersReuseTheirConnections(t *testing.T) {
	const callers, rounds = 100, 3
	n := newNetwork(t)
	n.answer("mcp.example.com", publicA)
	arrived, release := make(chan struct{}, callers), make(chan struct{}, callers)
	n.serve(publicA+":80", func(w http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		<-release
		say("ok")(w, r)
	})
	client := n.guard(Config{}).Client(MCP)

	for range rounds {
		var calls sync.WaitGroup
		for range callers {
			calls.Go(func() { wantReply(t, client, "http://mcp.example.com", "ok") })
		}
		for range callers {
			<-arrived
		}
		for range callers {
			release <- struct{}{}
		}
		calls.Wait()
	}
	if lookups, dials := n.counts(); lookups != callers || dials != callers {
		t.Errorf("%d lookups and %d dials in %d rounds, want %d of each", lookups, dials, rounds, callers)
	}
}

func TestFailuresAreExplainedAndTheTraceTellsIfTheRequestLeft(t *testing.T) {
	n := newNetwork(t)
	n.answer("mcp.example.com", publicA)
	n.answer("other.example", publicA)
	raw := func(reply string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			conn, _, err := http.NewResponseController(w).Hijack()
			if err != nil {
				t.Error(err)
				return
			}
			_, _ = io.WriteString(conn, reply)
			_ = conn.Close()
		}
	}
	server := n.serveTLS(publicA+":443", say("ok"))
	n.serve(publicA+":81", raw(""))
	n.serve(publicA+":82", raw("SSH-2.0 "+marker+"\r\n\r\n"))
	n.serve(publicA+":83", raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\ncut"))
	trusting, wary := n.guard(Config{CAFile: caFile(t, server)}).Client(MCP), n.guard(Config{}).Client(MCP)

	for _, c := range []struct {
		client     *http.Client
		url, words string
		sent       bool
	}{
		{wary, "https://mcp.example.com", "adds that authority to SLUICE_CA_FILE", false},
		{trusting, "https://other.example", "other.example has a certificate for another name", false},
		{trusting, "https://mcp.example.com:81", "mcp.example.com does not speak TLS", false},
		{trusting, "http://mcp.example.com:9", "mcp.example.com refused the connection", false},
		{trusting, "http://10.0.0.1", "10.0.0.1 is a private address", false},
		{trusting, "http://mcp.example.com:81", "mcp.example.com closed the connection", true},
		{trusting, "http://mcp.example.com:82", "mcp.example.com gave no usable HTTP answer", true},
		{trusting, "http://mcp.example.com:83", "The server closed the connection", true},
	} {
		ctx, wrote := watchWrites(t.Context())
		_, err := send(ctx, c.client, http.MethodPost, c.url+"/?key="+marker, nil, "")
		wantExplanation(t, err, c.words)
		if wrote.Load() != c.sent {
			t.Errorf("%s: the trace says sent = %v", c.url, !c.sent)
		}
	}
}

func TestCallersContextEndsAWait(t *testing.T) {
	n := newNetwork(t)
	n.serve(publicA+":80", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	client := n.guard(Config{}).Client(MCP)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := get(ctx, client, "http://"+publicA+"/?key="+marker)
	wantExplanation(t, err, publicA+" did not answer in time")

	ctx, cancel = context.WithCancel(t.Context())
	cancel()
	_, err = get(ctx, client, "http://"+publicA+"/?key="+marker)
	wantExplanation(t, err, "cancelled")
}

func BenchmarkPooledRequest(b *testing.B) {
	n := newNetwork(b)
	n.answer("mcp.example.com", publicA)
	server := n.serve(publicA+":80", say("ok"))
	run := func(client *http.Client, url string) func(*testing.B) {
		return func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := get(b.Context(), client, url); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	b.Run("unguarded", run(server.Client(), server.URL))
	b.Run("guarded", run(n.guard(Config{}).Client(MCP), "http://mcp.example.com"))
}
