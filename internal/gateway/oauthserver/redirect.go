package oauthserver

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

const maxURLLength = 1000

// browserSchemes are those that a browser runs or opens itself, and so cannot be an application's own.
var browserSchemes = []string{"about", "blob", "data", "file", "filesystem", "ftp", "intent", "javascript", "vbscript", "view-source", "ws", "wss"}

// parseUnambiguous takes only a URL that a browser, a person and Go all read the same way.
func parseUnambiguous(raw string) (*url.URL, bool) {
	odd := func(c rune) bool { return c <= ' ' || c >= unicode.MaxASCII || c == '\\' || c == '#' }
	u, err := url.Parse(raw)
	return u, err == nil && len(raw) <= maxURLLength && !strings.ContainsFunc(raw+u.Host, odd) && u.Scheme != "" && u.User == nil && u.Opaque == ""
}

// parseRedirect takes HTTPS, HTTP on loopback, and an application's own scheme.
func parseRedirect(raw string) (*url.URL, bool) {
	u, ok := parseUnambiguous(raw)
	switch {
	case !ok:
		return nil, false
	case u.Scheme == "https":
		return u, u.Hostname() != ""
	case u.Scheme == "http":
		return u, isLoopback(u)
	}
	return u, !slices.Contains(browserSchemes, u.Scheme)
}

func isLoopbackRedirect(u *url.URL) bool { return u.Scheme == "http" && isLoopback(u) }

// redirectFor is where a request may be answered. A program on the person's machine takes whichever port is free.
func redirectFor(registered []string, asked string) (string, bool) {
	if asked == "" && len(registered) == 1 {
		return registered[0], true
	}
	u, ok := parseRedirect(asked)
	return asked, ok && slices.ContainsFunc(registered, func(raw string) bool {
		known, ok := parseRedirect(raw)
		return raw == asked || (ok && isLoopbackRedirect(u) && withoutPort(known) == withoutPort(u))
	})
}

func withoutPort(u *url.URL) string {
	return u.Scheme + "://" + u.Hostname() + cmp.Or(u.EscapedPath(), "/") + "?" + u.RawQuery
}

// Destination is where a redirect URI leads, as a person is shown it.
type Destination struct {
	Host  string `json:"host" doc:"The host, after its scheme unless that is HTTP or HTTPS."`
	Local bool   `json:"local" doc:"Whether it is a program on the person's own computer, which could be any."`
}

func destinationOf(redirectURI string) Destination {
	switch u, ok := parseRedirect(redirectURI); {
	case !ok:
		return Destination{Host: redirectURI}
	case u.Scheme == "http" || u.Scheme == "https":
		return Destination{Host: u.Host, Local: isLoopback(u)}
	default:
		return Destination{Host: u.Scheme + "://" + u.Host, Local: true}
	}
}

// callback is where and how the answer to an authorization request goes.
type callback struct{ redirectURI, state, issuer string }

func (s *Service) callbackURL(to callback, values url.Values) string {
	if to.state != "" {
		values.Set("state", to.state)
	}
	if !s.OmitIssuer {
		values.Set("iss", to.issuer)
	}
	if strings.Contains(to.redirectURI, "?") {
		return to.redirectURI + "&" + values.Encode()
	}
	return to.redirectURI + "?" + values.Encode()
}

func (s *Service) refusalURL(to callback, refusal *Error) string {
	return s.callbackURL(to, url.Values{"error": {string(refusal.Code)}, "error_description": {refusal.Description.String()}})
}
