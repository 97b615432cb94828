package egress

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpproxy"
)

// Resolver looks names up. [net.Resolver] is one.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// Dialer opens connections: to addresses that passed the check, and to the proxy by its name. [net.Dialer] is one.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// Config holds the operator's settings. Its zero value reaches public addresses only, without a proxy.
type Config struct {
	PrivateAllowlist Allowlist // OUTBOUND_PRIVATE_ALLOWLIST
	MCPAllowedHosts  Allowlist // MCP_ALLOWED_HOSTS
	LoopbackPorts    Ports     // OUTBOUND_LOOPBACK_PORTS
	// ClosedPorts are Sluice's own, Postgres's and Temporal's. They stay closed on loopback even if listed.
	ClosedPorts []uint16

	Proxy       httpproxy.Config
	ProxyByName bool   // SLUICE_PROXY_BY_NAME
	CAFile      string // SLUICE_CA_FILE

	Resolver Resolver     // the system's if nil
	Dialer   Dialer       // the system's if nil
	Log      *slog.Logger // silent if nil
}

// Reach says which of the operator's exceptions apply to a request. Public addresses are within every reach.
type Reach int

const (
	// General adds OUTBOUND_PRIVATE_ALLOWLIST and OUTBOUND_LOOPBACK_PORTS.
	General Reach = iota
	// MCP adds MCP_ALLOWED_HOSTS to General.
	MCP
	// Public adds nothing. It is for addresses that a public server chose.
	Public
)

// Guard checks URLs and hands out the clients that enforce the same check. It is safe for concurrent use.
type Guard struct {
	transports [Public + 1]*transport
	clients    [Public + 1]*http.Client
	roots      *x509.CertPool
}

// New returns a guard, or an error that names the setting at fault.
func New(cfg Config) (*Guard, error) {
	cfg.Resolver = cmp.Or[Resolver](cfg.Resolver, net.DefaultResolver)
	cfg.Dialer = cmp.Or[Dialer](cfg.Dialer, &net.Dialer{})
	roots, err := loadRoots(cfg.CAFile)
	if err != nil {
		return nil, fmt.Errorf("SLUICE_CA_FILE: %w", err)
	}
	proxies, err := newProxies(cfg, roots)
	if err != nil {
		return nil, err
	}

	g := &Guard{roots: roots}
	for _, reach := range []Reach{General, MCP, Public} {
		g.transports[reach] = newTransport(newPolicy(cfg, reach), cfg.Dialer, proxies, roots)
	}
	for reach, t := range g.transports {
		g.clients[reach] = &http.Client{
			Transport:     redirectRouter{own: t, public: g.transports[Public]},
			CheckRedirect: checkRedirect,
		}
	}
	return g, nil
}

// Check judges a URL that is about to be saved or handed to a browser, and returns it parsed. Spaces around it are
// dropped, and a name on an allowlist passes before it resolves. The error is a [*Refusal] unless ctx ended.
func (g *Guard) Check(ctx context.Context, reach Reach, rawURL string) (*url.URL, error) {
	rawURL = strings.TrimSpace(rawURL)
	u, err := url.Parse(rawURL)
	if err != nil || strings.ContainsFunc(rawURL, unicode.IsSpace) {
		// The parser's own message quotes its input.
		return nil, refuse(Malformed, "", malformedURL)
	}
	to, err := targetOf(u)
	if err != nil {
		return nil, err
	}
	policy := g.transports[reach].policy
	_, err = policy.resolve(ctx, to)
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Kind == Unresolved && policy.allowlists(to) {
		return u, nil
	}
	if err != nil {
		return nil, err
	}
	return u, nil
}

// Client returns the shared client of a reach, which callers must not modify. It has no timeout beyond those for
// connecting, so give each request a context. Its errors hold the whole URL: show and log them through [Explain].
func (g *Guard) Client(reach Reach) *http.Client { return g.clients[reach] }

// ChainReach is the reach of the addresses that an MCP server names while someone signs in to it: MCP if the operator
// listed the server's own host or loopback port, else Public.
//
// It does not resolve the name. A public server could answer with an address in a listed range just this once, and so
// open the private network to the addresses that it names next.
func (g *Guard) ChainReach(serverURL *url.URL) Reach {
	if g.transports[MCP].policy.allowlistsURL(serverURL) {
		return MCP
	}
	return Public
}

// Roots are the authorities to trust on outbound TLS that is not HTTP. Nil means the system's.
func (g *Guard) Roots() *x509.CertPool { return g.roots }

// CloseIdleConnections empties the pools of every reach.
func (g *Guard) CloseIdleConnections() {
	for _, t := range g.transports {
		t.closeIdleConnections()
	}
}

// loadRoots returns nil, which crypto/tls takes for the system's roots, when there is no file.
func loadRoots(path string) (*x509.CertPool, error) {
	if path == "" {
		return nil, nil
	}
	pem, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("read the system's roots: %w", err)
	}
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no certificate in PEM form (-----BEGIN CERTIFICATE-----)", path)
	}
	return roots, nil
}
