package egress

import (
	"context"
	"encoding"
	"encoding/pem"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"go.uber.org/goleak"
)

// These stand for hosts on the internet. A network never dials them: it reroutes or refuses.
const (
	publicA = "93.184.216.34"
	publicB = "93.184.216.35"
)

// marker stands for a secret, and must appear in no message.
const marker = "s3cr3t-marker"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// network is a Resolver and a Dialer that know only what a test told them, and record what they are asked. The only
// real connections that it makes are to servers that it started.
type network struct {
	t testing.TB

	mu      sync.Mutex
	answers map[string][]netip.Addr
	routes  map[string]string
	silent  []string // addresses that drop packets
	lookups []string
	dials   []string
}

func newNetwork(t testing.TB) *network {
	t.Helper()
	return &network{t: t, answers: map[string][]netip.Addr{}, routes: map[string]string{}}
}

func (n *network) LookupNetIP(ctx context.Context, _, name string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lookups = append(n.lookups, name)
	if addrs, ok := n.answers[strings.TrimSuffix(name, ".")]; ok && ctx.Err() == nil {
		return addrs, nil
	}
	return nil, &net.DNSError{Err: "no such host", Name: name, IsNotFound: true}
}

func (n *network) DialContext(ctx context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dials = append(n.dials, address)
	n.mu.Unlock()
	return n.connect(ctx, address)
}

func (n *network) connect(ctx context.Context, address string) (net.Conn, error) {
	n.mu.Lock()
	listener, routed := n.routes[address]
	silent := slices.Contains(n.silent, address)
	n.mu.Unlock()
	switch {
	case routed:
		return new(net.Dialer).DialContext(ctx, "tcp", listener)
	case silent:
		<-ctx.Done()
		return nil, &net.OpError{Op: "dial", Err: ctx.Err()}
	default:
		return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
	}
}

func (n *network) answer(name string, addrs ...string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.answers[name] = nil
	for _, addr := range addrs {
		n.answers[name] = append(n.answers[name], netip.MustParseAddr(addr))
	}
}

// serve starts a server that appears to listen at address.
func (n *network) serve(address string, handler http.HandlerFunc) *httptest.Server {
	return n.start(address, handler, (*httptest.Server).Start)
}

// serveTLS is serve with HTTP/2 and a certificate for *.example.com, from an authority that the system does not know.
func (n *network) serveTLS(address string, handler http.HandlerFunc) *httptest.Server {
	return n.start(address, handler, func(s *httptest.Server) {
		s.EnableHTTP2 = true
		s.StartTLS()
	})
}

func (n *network) start(address string, handler http.HandlerFunc, start func(*httptest.Server)) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	start(server)
	n.t.Cleanup(server.Close)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.routes[address] = server.Listener.Addr().String()
	return server
}

func (n *network) guard(cfg Config) *Guard {
	n.t.Helper()
	cfg.Resolver, cfg.Dialer = n, n
	g, err := New(cfg)
	if err != nil {
		n.t.Fatal(err)
	}
	n.t.Cleanup(g.CloseIdleConnections)
	return g
}

func (n *network) counts() (lookups, dials int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return len(n.lookups), len(n.dials)
}

func (n *network) wantDials(want ...string) {
	n.t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Equal(n.dials, want) {
		n.t.Errorf("dialled %q, want %q", n.dials, want)
	}
}

func caFile(t *testing.T, server *httptest.Server) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func setting[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, text string) (value T) {
	t.Helper()
	if err := P(&value).UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return value
}

func say(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func get(ctx context.Context, client *http.Client, url string) (string, error) {
	return send(ctx, client, http.MethodGet, url, nil, "")
}

func send(ctx context.Context, client *http.Client, method, url string, header http.Header, body string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	if header != nil {
		req.Header = header
	}
	resp, err := client.Do(req)
	if err != nil {
		return "", err
	}
	reply, err := io.ReadAll(resp.Body)
	return string(reply), errors.Join(err, resp.Body.Close())
}

func wantReply(t *testing.T, client *http.Client, url, want string) {
	t.Helper()
	if got, err := get(t.Context(), client, url); err != nil || got != want {
		t.Errorf("%s answered %q, %v; want %q", url, got, err, want)
	}
}

func wantRefusal(t *testing.T, err error, kind RefusalKind, words string) Refusal {
	t.Helper()
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || refusal.Kind != kind {
		t.Fatalf("got %v, want a refusal of kind %s", err, kind)
	}
	wantExplanation(t, err, words)
	return *refusal
}

func wantExplanation(t *testing.T, err error, words string) {
	t.Helper()
	if text := Explain(err); !strings.Contains(text.String(), words) || strings.Contains(text.String(), marker) {
		t.Errorf("%v is explained as %q; want %q and no secret", err, text, words)
	}
}
