package egress

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/core/i18n"
)

const maxRedirects = 5

// Only these headers follow a redirect to another origin. A connection's own headers can have any name, so listing the
// secret ones instead would miss some.
var harmlessHeaders = []string{
	"Accept", "Accept-Encoding", "Accept-Language", "Content-Encoding", "Content-Type", "User-Agent",
	"Mcp-Method", "Mcp-Name", "Mcp-Protocol-Version",
}

// checkRedirect decides whether a redirect is followed, and with which headers. Its address is judged like any other,
// when it is sent.
func checkRedirect(next *http.Request, via []*http.Request) error {
	first, last := via[0], via[len(via)-1]
	leftOrigin := slices.ContainsFunc(via, func(hop *http.Request) bool { return !sameOrigin(hop.URL, next.URL) })
	name := hostOf(last.URL)
	decline := func(kind RefusalKind, reason i18n.Message) error { return afterRedirect(refuse(kind, name, reason)) }

	switch {
	case len(via) > maxRedirects:
		return decline(TooManyRedirects, i18n.New("egress.too_many_redirects", "Host", name))
	case last.URL.Scheme == "https" && next.URL.Scheme == "http":
		return decline(UnsafeRedirect, i18n.New("egress.redirect_to_http", "Host", name))
	case last.Method != "" && next.Method != last.Method:
		// Sending it again as it was is no answer either: after a 301, 302 or 303 the server may have acted on it.
		return decline(UnsafeRedirect, i18n.New("egress.redirect_changes_method", "Host", name, "Method", last.Method))
	case leftOrigin && isForm(first):
		return decline(UnsafeRedirect, i18n.New("egress.redirect_of_form", "Host", name))
	}

	// net/http's own choice is replaced: it keeps custom headers everywhere, trusts subdomains and other ports, and adds
	// a Referer with the last URL's query in it.
	clear(next.Header)
	for name, values := range first.Header {
		if !leftOrigin || slices.Contains(harmlessHeaders, http.CanonicalHeaderKey(name)) {
			next.Header[name] = values
		}
	}
	return nil
}

func sameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && sameHost(a, b) && Port(a) == Port(b)
}

func sameHost(a, b *url.URL) bool {
	name := hostOf(a)
	return name != "" && name == hostOf(b)
}

func isForm(req *http.Request) bool {
	mediaType, _, _ := strings.Cut(req.Header.Get("Content-Type"), ";")
	return strings.EqualFold(strings.TrimSpace(mediaType), "application/x-www-form-urlencoded")
}

// redirectRouter picks the reach for each hop of a request. Once a host that the operator did not list has redirected
// to another host, the remaining hops may reach only public addresses. Otherwise any server could use the allowlists.
type redirectRouter struct {
	own, public *transport
}

// transportFor walks back through the redirects that led to a request.
func (r redirectRouter) transportFor(req *http.Request) *transport {
	for hop := req; hop.Response != nil; hop = hop.Response.Request {
		from := hop.Response.Request.URL
		if !sameHost(from, hop.URL) && !r.own.policy.allowlistsURL(from) {
			return r.public
		}
	}
	return r.own
}

func (r redirectRouter) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := r.transportFor(req).RoundTrip(req)
	if err != nil {
		if refusal, ok := errors.AsType[*Refusal](err); ok && req.Response != nil {
			return nil, afterRedirect(refusal)
		}
		return nil, err
	}
	// http.Client would fail on this too, with an untyped error that quotes the header.
	if resp.StatusCode/100 == 3 {
		if _, err := resp.Location(); err != nil && !errors.Is(err, http.ErrNoLocation) {
			_ = resp.Body.Close()
			name := hostOf(req.URL)
			return nil, afterRedirect(refuse(Malformed, name, i18n.New("egress.redirect_malformed", "Host", name)))
		}
	}
	return resp, nil
}

// CloseIdleConnections is what [http.Client.CloseIdleConnections] calls.
func (r redirectRouter) CloseIdleConnections() {
	r.own.closeIdleConnections()
	r.public.closeIdleConnections()
}

func afterRedirect(refusal *Refusal) *Refusal {
	marked := *refusal
	marked.Redirected = true
	return &marked
}
