package egress

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"sluice/internal/core/i18n"
)

const maxProxyReply = 64 << 10

// proxies are the operator's egress proxies. Their own hosts are trusted, and dialled unchecked.
type proxies struct {
	plain, secure *url.URL // for http and https URLs; one may be nil
	choose        func(*url.URL) (*url.URL, error)
	byName        bool
	dialer        Dialer
	roots         *x509.CertPool
}

// newProxies returns nil if no proxy is configured.
func newProxies(cfg Config, roots *x509.CertPool) (*proxies, error) {
	env := httpproxy.Config{
		HTTPProxy:  strings.TrimSpace(cfg.Proxy.HTTPProxy),
		HTTPSProxy: strings.TrimSpace(cfg.Proxy.HTTPSProxy),
		NoProxy:    cfg.Proxy.NoProxy,
	}
	if env.HTTPProxy == "" && env.HTTPSProxy == "" {
		return nil, nil
	}
	plain, err := parseProxy("HTTP_PROXY", env.HTTPProxy)
	if err != nil {
		return nil, err
	}
	secure, err := parseProxy("HTTPS_PROXY", env.HTTPSProxy)
	if err != nil {
		return nil, err
	}
	if cfg.Log != nil {
		askedFor := "checked addresses; set SLUICE_PROXY_BY_NAME if it filters by domain"
		if cfg.ProxyByName {
			askedFor = "checked names"
		}
		cfg.Log.Info("outbound requests go through a proxy",
			"http", proxyLabel(plain), "https", proxyLabel(secure), "no_proxy", env.NoProxy, "asked_for", askedFor)
	}
	return &proxies{
		plain:  plain,
		secure: secure,
		choose: env.ProxyFunc(),
		byName: cfg.ProxyByName,
		dialer: cfg.Dialer,
		roots:  roots,
	}, nil
}

// parseProxy returns nil for an empty setting. It is stricter than httpproxy, which ignores a value that it cannot read
// and so lets traffic go direct.
func parseProxy(setting, text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || !isProxyURL(u) {
		return nil, fmt.Errorf("%s must be an http:// or https:// URL like http://proxy.example:3128, "+
			"with any user name and password percent-encoded", setting)
	}
	return u, nil
}

func isProxyURL(u *url.URL) bool {
	isHTTP := u.Scheme == "http" || u.Scheme == "https"
	// Anything after the host is most likely the end of a password, whose start would then be logged as the host.
	afterHost := strings.Trim(u.Path, "/") + u.RawQuery + u.Fragment
	return isHTTP && u.Hostname() != "" && afterHost == ""
}

func proxyLabel(u *url.URL) string {
	if u == nil {
		return "none"
	}
	return u.Scheme + "://" + u.Host
}

// appliesTo reports whether a request goes through a proxy. Loopback never does: there it would mean the proxy's
// machine.
func (p *proxies) appliesTo(scheme string, to target) bool {
	if to.isLoopback() {
		return false
	}
	chosen, err := p.choose(&url.URL{Scheme: scheme, Host: to.String()})
	return err == nil && chosen != nil
}

// tunnel is a [Dialer] whose connections run through a proxy. net/http's own tunnels are of no use here, as they ask
// the proxy for the same host that they verify the certificate against.
type tunnel struct {
	*proxies
}

func (t tunnel) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	raw, err := t.dialer.DialContext(ctx, network, net.JoinHostPort(t.secure.Hostname(), Port(t.secure)))
	if err != nil {
		return nil, &proxyError{proxy: t.secure.Host, cause: err}
	}
	conn := raw
	if t.secure.Scheme == "https" {
		conn = tls.Client(raw, &tls.Config{ServerName: t.secure.Hostname(), RootCAs: t.roots, MinVersion: tls.VersionTLS12})
	}

	stop := context.AfterFunc(ctx, func() { _ = raw.Close() })
	status, err := t.connect(conn, address)
	if !stop() {
		err = ctx.Err()
	}
	if err != nil || status/100 != 2 {
		_ = raw.Close()
		return nil, &proxyError{proxy: t.secure.Host, status: status, byName: t.byName, cause: err}
	}
	return conn, nil
}

// connect asks the proxy for a tunnel to an address, and returns the status of its answer.
func (t tunnel) connect(conn net.Conn, address string) (status int, err error) {
	// This request has no context, or the caller's httptrace hooks would report its own request as written.
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user := t.secure.User; user != nil {
		password, _ := user.Password()
		credentials := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		req.Header.Set("Proxy-Authorization", "Basic "+credentials)
	}
	if err := req.Write(conn); err != nil {
		return 0, err
	}
	// The buffer swallows nothing of the server's, because in TLS the client speaks first.
	buffered := bufio.NewReader(io.LimitReader(conn, maxProxyReply))
	resp, err := http.ReadResponse(buffered, req) //nolint:bodyclose // Closing it would read on into the tunnel.
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, nil
}

// proxyError is a failure on the way to a proxy, or its refusal. Either way the server got nothing.
type proxyError struct {
	proxy  string
	status int // 0 if the proxy gave no answer
	byName bool
	cause  error
}

func (e *proxyError) Unwrap() error { return e.cause }

func (e *proxyError) Error() string { return e.UserMessage().String() }

func (e *proxyError) UserMessage() i18n.Message {
	subject := i18n.New("egress.the_proxy", "Host", e.proxy)
	switch {
	case e.cause != nil:
		return describe(subject, e.cause)
	case e.status == http.StatusProxyAuthRequired:
		return i18n.New("egress.proxy_wants_sign_in", "Proxy", subject)
	case e.status/100 == 5:
		return i18n.New("egress.proxy_failed", "Proxy", subject, "Status", e.status)
	case e.byName:
		return i18n.New("egress.proxy_refused_name", "Proxy", subject, "Status", e.status)
	default:
		return i18n.New("egress.proxy_refused_address", "Proxy", subject, "Status", e.status)
	}
}
