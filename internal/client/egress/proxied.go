package egress

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
)

// proxiedTransport sends the requests of one reach that go through a proxy. Each is checked on its own, because a
// connection to a proxy says nothing about where the next request on it leads.
type proxiedTransport struct {
	policy   *policy
	proxies  *proxies
	tunnels  *http.Transport // https: a CONNECT, and TLS to the server inside it
	forwards *http.Transport // http: the whole URL in the request line
}

// checkedKey carries a request's checked addresses to the dial that it causes.
type checkedKey struct{}

func newProxiedTransport(policy *policy, p *proxies, roots *x509.CertPool) *proxiedTransport {
	tunnels := newPool(roots, func(ctx context.Context, network, address string) (net.Conn, error) {
		addrs, ok := ctx.Value(checkedKey{}).([]netip.AddrPort)
		if !ok {
			return nil, errors.New("egress: a tunnel was asked for without a checked address")
		}
		if !p.byName {
			return dialAny(ctx, tunnel{p}, addrs)
		}
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		return tunnel{p}.DialContext(ctx, network, address)
	})

	relays := newPool(roots, func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		return p.dialer.DialContext(ctx, network, address)
	})
	relays.Proxy = http.ProxyURL(p.plain)
	// HTTP/2 has no request line to put the address in.
	relays.Protocols = new(http.Protocols)
	relays.Protocols.SetHTTP1(true)

	return &proxiedTransport{policy: policy, proxies: p, tunnels: tunnels, forwards: relays}
}

func (t *proxiedTransport) send(req *http.Request, to target) (*http.Response, error) {
	addrs, err := t.policy.resolve(req.Context(), to)
	if err != nil {
		return failUnsent(req, err)
	}
	var resp *http.Response
	if req.URL.Scheme == "https" {
		withAddrs := context.WithValue(req.Context(), checkedKey{}, addrs)
		resp, err = t.tunnels.RoundTrip(req.WithContext(withAddrs))
	} else {
		resp, err = t.forward(req, to, addrs[0])
	}
	if err != nil {
		return nil, err
	}
	resp.Request = req
	return resp, nil
}

// forward tries one address only: a proxy's 502 does not say whether the server got the request, so it may not be
// repeated.
func (t *proxiedTransport) forward(req *http.Request, to target, addr netip.AddrPort) (*http.Response, error) {
	authority := addr.String()
	if t.proxies.byName {
		authority = to.String()
	}
	// An opaque URL is the one way to make net/http write a request line that differs from the Host header.
	pinned := req.Clone(req.Context())
	pinned.URL.Opaque = "//" + authority + cmp.Or(req.URL.EscapedPath(), "/")

	resp, err := t.forwards.RoundTrip(pinned)
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		return nil, &proxyError{proxy: t.proxies.plain.Host, cause: op.Err}
	}
	if err == nil && resp.StatusCode == http.StatusProxyAuthRequired {
		_ = resp.Body.Close()
		return nil, &proxyError{proxy: t.proxies.plain.Host, status: resp.StatusCode}
	}
	return resp, err
}

func (t *proxiedTransport) closeIdleConnections() {
	t.tunnels.CloseIdleConnections()
	t.forwards.CloseIdleConnections()
}
