package egress

import (
	"bytes"
	"encoding/base64"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/http/httpproxy"
)

const (
	proxyAddress = "proxy.example.com:3128"
	proxyURL     = "http://sluice:" + marker + "@" + proxyAddress
)

// fakeProxy tunnels within its network, answers plain requests itself, and records what it is asked for.
type fakeProxy struct {
	*network
	refuseWith int

	askedMu sync.Mutex
	asked   []string
}

func newFakeProxy(t *testing.T) *fakeProxy {
	t.Helper()
	p := &fakeProxy{network: newNetwork(t)}
	p.answer("mcp.example.com", publicA)
	p.serve(proxyAddress, p.handle)
	return p
}

func (p *fakeProxy) handle(w http.ResponseWriter, r *http.Request) {
	p.askedMu.Lock()
	p.asked = append(p.asked, r.Method+" "+r.RequestURI)
	p.askedMu.Unlock()

	switch {
	case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("sluice:"+marker)):
		w.WriteHeader(http.StatusProxyAuthRequired)
	case p.refuseWith != 0:
		w.WriteHeader(p.refuseWith)
	case r.Method == http.MethodConnect:
		p.tunnel(w, r)
	default:
		bounce(w, r)
	}
}

func (p *fakeProxy) tunnel(w http.ResponseWriter, r *http.Request) {
	server, err := p.connect(r.Context(), r.RequestURI)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		p.t.Error(err)
		return
	}
	_, _ = io.WriteString(client, "HTTP/1.1 200 Connected\r\n\r\n")
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go pipe(client, server)
	pipe(server, client)
}

func (p *fakeProxy) wantAsked(want ...string) {
	p.t.Helper()
	p.askedMu.Lock()
	defer p.askedMu.Unlock()
	if !slices.Equal(p.asked, want) {
		p.t.Errorf("the proxy was asked for %q, want %q", p.asked, want)
	}
}

func proxyAt(url string) httpproxy.Config { return httpproxy.Config{HTTPProxy: url, HTTPSProxy: url} }

func TestProxyTunnelsToTheCheckedAddressAndTLSVerifiesTheName(t *testing.T) {
	p := newFakeProxy(t)
	p.answer("mcp.example.com", publicA, publicB)
	p.answer("other.example", publicB)
	server := p.serveTLS(publicB+":443", sayHowItArrived)
	client := p.guard(Config{Proxy: proxyAt(proxyURL), CAFile: caFile(t, server)}).Client(MCP)

	for range 2 {
		wantReply(t, client, mcpOrigin, "HTTP/2.0 host=mcp.example.com sni=mcp.example.com")
	}
	p.wantAsked("CONNECT "+publicA+":443", "CONNECT "+publicB+":443")

	_, err := get(t.Context(), client, "https://other.example")
	wantExplanation(t, err, "other.example has a certificate for another name")
	p.wantDials(proxyAddress, proxyAddress, proxyAddress)
}

func TestProxyMaySpeakTLSItself(t *testing.T) {
	p := newFakeProxy(t)
	p.serveTLS("proxy.example.com:443", p.handle)
	server := p.serveTLS(publicA+":443", say("tunnelled"))
	client := p.guard(Config{Proxy: proxyAt("https://sluice:" + marker + "@proxy.example.com"), CAFile: caFile(t, server)}).Client(MCP)

	wantReply(t, client, mcpOrigin, "tunnelled")
	if _, err := get(t.Context(), client, "http://mcp.example.com"); err != nil {
		t.Error(err)
	}
	p.wantAsked("CONNECT "+publicA+":443", "GET http://"+publicA+":80/")
}

func TestPlainRequestNamesTheAddressInItsLineAndTheHostInItsHeader(t *testing.T) {
	n := newNetwork(t)
	n.answer("mcp.example.com", "2606:2800:220:1::1")
	// net/http's server drops the Host header of such a request, so read the bytes.
	near, far := net.Pipe()
	g, err := New(Config{Proxy: proxyAt(proxyAddress), Resolver: n, Dialer: dialerFunc(func(string) net.Conn { return near })})
	if err != nil {
		t.Fatal(err)
	}
	written := make(chan string)
	go func() {
		buf := make([]byte, 4096)
		size, _ := far.Read(buf)
		_, _ = io.WriteString(far, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
		written <- string(buf[:size])
	}()

	wantReply(t, g.Client(MCP), "http://mcp.example.com:8080/a%2Fb?q=1", "")
	want := "GET http://[2606:2800:220:1::1]:8080/a%2Fb?q=1 HTTP/1.1\r\nHost: mcp.example.com:8080\r\n"
	if got := <-written; !strings.HasPrefix(got, want) {
		t.Errorf("the proxy got %q, want it to start with %q", got, want)
	}
}

func TestEveryRequestBehindAProxyIsChecked(t *testing.T) {
	for byName, authority := range map[bool]string{false: publicA, true: "mcp.example.com"} {
		t.Run("asking for "+authority, func(t *testing.T) {
			p := newFakeProxy(t)
			server := p.serveTLS(authority+":443", say("tunnelled"))
			client := p.guard(Config{Proxy: proxyAt(proxyURL), ProxyByName: byName, CAFile: caFile(t, server)}).Client(MCP)

			wantReply(t, client, mcpOrigin, "tunnelled")
			wantReply(t, client, "http://mcp.example.com/?to=/on", "GET [Proxy-Authorization] ")
			_, err := get(t.Context(), client, "http://mcp.example.com/?to=//10.0.0.1")
			wantRefusal(t, err, Blocked, "10.0.0.1 is a private address")

			p.answer("mcp.example.com", "10.0.0.1")
			for _, url := range []string{mcpOrigin, "http://mcp.example.com"} {
				_, err := get(t.Context(), client, url)
				wantRefusal(t, err, Blocked, "private")
			}
			plain := "GET http://" + authority + ":80"
			p.wantAsked("CONNECT "+authority+":443", plain+"/?to=/on", plain+"/on", plain+"/?to=//10.0.0.1")
		})
	}
}

func TestNoProxyMatchesNamesAndLoopbackGoesDirect(t *testing.T) {
	p := newFakeProxy(t)
	p.answer("a.direct.example", publicB)
	p.answer("db.direct.example", "10.0.0.2")
	p.serve(publicB+":80", say("direct"))
	p.serve("127.0.0.1:3001", say("loopback"))
	client := p.guard(Config{
		Proxy:         httpproxy.Config{HTTPProxy: proxyURL, NoProxy: ".direct.example," + publicA},
		LoopbackPorts: setting[Ports](t, "3001"),
	}).Client(MCP)

	wantReply(t, client, "http://A.direct.example.", "direct")
	wantReply(t, client, "http://app.localhost:3001", "loopback")
	wantReply(t, client, "http://mcp.example.com", "GET [Proxy-Authorization] ")
	_, err := get(t.Context(), client, "http://db.direct.example")
	wantRefusal(t, err, Blocked, "private")
	_, err = get(t.Context(), client, mcpOrigin) // HTTPS_PROXY is not set
	wantExplanation(t, err, "mcp.example.com refused the connection")
	p.wantDials(publicB+":80", "127.0.0.1:3001", proxyAddress, publicA+":443")
}

func TestProxyFailuresBlameTheProxy(t *testing.T) {
	for name, c := range map[string]struct {
		proxy, url string
		byName     bool
		refuseWith int
		words      string
	}{
		"down":                 {proxy: "proxy.example.com:9", url: mcpOrigin, words: "The proxy proxy.example.com:9 refused the connection"},
		"down, plain":          {proxy: "proxy.example.com:9", url: "http://mcp.example.com", words: "The proxy proxy.example.com:9 refused"},
		"no password":          {proxy: proxyAddress, url: mcpOrigin, words: "wants a sign-in (HTTP 407)"},
		"no password, plain":   {proxy: proxyAddress, url: "http://mcp.example.com", words: "wants a sign-in (HTTP 407)"},
		"server down":          {proxy: proxyURL, url: mcpOrigin, words: "could not reach the server (HTTP 502)"},
		"refuses an address":   {proxy: proxyURL, url: mcpOrigin, refuseWith: http.StatusForbidden, words: "set SLUICE_PROXY_BY_NAME"},
		"refuses the name too": {proxy: proxyURL, url: mcpOrigin, refuseWith: http.StatusForbidden, byName: true, words: "Allow the host there"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newFakeProxy(t)
			p.refuseWith = c.refuseWith
			ctx, wrote := watchWrites(t.Context())
			_, err := get(ctx, p.guard(Config{Proxy: proxyAt(c.proxy), ProxyByName: c.byName}).Client(MCP), c.url+"/?key="+marker)
			wantExplanation(t, err, c.words)
			if c.url == mcpOrigin && wrote.Load() {
				t.Error("the trace took the CONNECT for the request")
			}
		})
	}
}

func TestProxyIsLoggedOnceWithoutItsPassword(t *testing.T) {
	var out bytes.Buffer
	log := slog.New(slog.NewTextHandler(&out, nil))
	newNetwork(t).guard(Config{Log: log})
	newNetwork(t).guard(Config{Log: log, Proxy: proxyAt(proxyURL)})

	if line := out.String(); strings.Count(line, "\n") != 1 || !strings.Contains(line, proxyAddress) || strings.Contains(line, marker) {
		t.Errorf("logged %q", line)
	}
}

func TestUnreadableProxyStopsTheStartUnquoted(t *testing.T) {
	for _, value := range []string{
		"http://me:%zz" + marker + "@proxy.example.com", "http://me:12/" + marker + "@proxy.example.com",
		"socks5://me:" + marker + "@proxy.example.com", "http://",
	} {
		_, err := New(Config{Proxy: httpproxy.Config{HTTPSProxy: value}})
		if err == nil || !strings.Contains(err.Error(), "HTTPS_PROXY") || strings.Contains(err.Error(), marker) {
			t.Errorf("%s: %v, want an error that names the setting and not its value", value, err)
		}
	}
}
