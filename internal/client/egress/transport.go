package egress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"time"
)

const handshakeTimeout = 10 * time.Second

// unreadPerStream is how much of an HTTP/2 reply piles up in memory while the reply waits for room. Go's default is 4
// MiB.
const unreadPerStream = 512 << 10

// transport sends the requests of one reach. Its pools are its own: a pooled connection is not checked again, so
// sharing one would lend this reach's exceptions to another.
type transport struct {
	policy  *policy
	direct  *http.Transport
	proxied *proxiedTransport // nil without a proxy
}

func newTransport(policy *policy, dialer Dialer, proxies *proxies, roots *x509.CertPool) *transport {
	// The check sits in the dial, where nothing can come between it and the connection. The request keeps its name, and
	// net/http uses that for Host and for TLS.
	dial := func(ctx context.Context, _, address string) (net.Conn, error) {
		hostText, portText, err := net.SplitHostPort(address)
		if err != nil {
			return nil, refuseHost()
		}
		to, err := parseTarget(hostText, portText)
		if err != nil {
			return nil, err
		}
		addrs, err := policy.resolve(ctx, to)
		if err != nil {
			return nil, err
		}
		return dialAny(ctx, dialer, addrs)
	}
	t := &transport{policy: policy, direct: newPool(roots, dial)}
	if proxies != nil {
		t.proxied = newProxiedTransport(policy, proxies, roots)
	}
	return t
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

func newPool(roots *x509.CertPool, dial dialFunc) *http.Transport {
	return &http.Transport{
		DialContext:         dial,
		TLSClientConfig:     &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		TLSHandshakeTimeout: handshakeTimeout,
		ForceAttemptHTTP2:   true,
		// Every call to a server shares one HTTP/2 connection, so one that died in silence must be found out.
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 30 * time.Second, MaxReceiveBufferPerStream: unreadPerStream},
		MaxIdleConns:        2048,
		MaxIdleConnsPerHost: 256,
		// Below the minute after which many load balancers hang up: a write that crosses their close has an unknown outcome.
		IdleConnTimeout:        50 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := checkURLForm(req.URL); err != nil {
		return failUnsent(req, err)
	}
	if t.proxied == nil {
		return t.direct.RoundTrip(req)
	}
	to, err := targetOf(req.URL)
	if err != nil {
		return failUnsent(req, err)
	}
	if !t.proxied.proxies.appliesTo(req.URL.Scheme, to) {
		return t.direct.RoundTrip(req)
	}
	return t.proxied.send(req, to)
}

func (t *transport) closeIdleConnections() {
	t.direct.CloseIdleConnections()
	if t.proxied != nil {
		t.proxied.closeIdleConnections()
	}
}

// failUnsent fails a request unsent. A RoundTripper has to close the body even then.
func failUnsent(req *http.Request, err error) (*http.Response, error) {
	if req.Body != nil {
		_ = req.Body.Close()
	}
	return nil, err
}
