package oauthserver

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

const maxURLLength = 1000

// browserSchemes are the schemes that a browser runs or opens itself. None of them can be an application's own scheme.
var browserSchemes = []string{
	"about", "blob", "data", "file", "filesystem", "ftp", "intent", "javascript", "vbscript", "view-source", "ws", "wss",
}

// parseUnambiguous parses a URL, and reports whether a browser, a person and Go would all read it the same way.
func parseUnambiguous(raw string) (*url.URL, bool) {
	u, err := url.Parse(raw)
	if err != nil || len(raw) > maxURLLength {
		return nil, false
	}
	// The parsed host is checked too, because parsing decodes its percent escapes.
	if strings.ContainsFunc(raw+u.Host, isAmbiguousInURL) {
		return nil, false
	}
	return u, u.Scheme != "" && u.User == nil && u.Opaque == ""
}

// isAmbiguousInURL is true of spaces, control characters, everything outside ASCII, the backslash and the start of a
// fragment.
func isAmbiguousInURL(c rune) bool {
	return c <= ' ' || c >= unicode.MaxASCII || c == '\\' || c == '#'
}

// parseRedirect parses a redirect URI, and reports whether it is acceptable. It must use HTTPS, HTTP on loopback, or an
// application's own scheme.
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

// redirectFor returns the URI at which to answer a request, and reports whether the client registered that URI. A
// request may name none if the client registered only one. On loopback the port may differ, because a program on the
// person's computer listens on whichever port is free.
func redirectFor(registered []string, requested string) (string, bool) {
	if requested == "" && len(registered) == 1 {
		return registered[0], true
	}
	requestedURL, ok := parseRedirect(requested)
	if !ok {
		return requested, false
	}
	matches := func(candidate string) bool {
		if candidate == requested {
			return true
		}
		candidateURL, ok := parseRedirect(candidate)
		return ok && isLoopbackRedirect(requestedURL) && withoutPort(candidateURL) == withoutPort(requestedURL)
	}
	return requested, slices.ContainsFunc(registered, matches)
}

func withoutPort(u *url.URL) string {
	return u.Scheme + "://" + u.Hostname() + cmp.Or(u.EscapedPath(), "/") + "?" + u.RawQuery
}

// Destination says where a redirect URI leads, in the form that a person is shown.
type Destination struct {
	Host  string `json:"host" doc:"The host, after its scheme unless that is HTTP or HTTPS."`
	Local bool   `json:"local" doc:"Whether it is a program on the person's own computer, which could be any."`
}

func destinationOf(redirectURI string) Destination {
	u, ok := parseRedirect(redirectURI)
	if !ok {
		return Destination{Host: redirectURI}
	}
	if u.Scheme == "http" || u.Scheme == "https" {
		return Destination{Host: u.Host, Local: isLoopback(u)}
	}
	return Destination{Host: u.Scheme + "://" + u.Host, Local: true}
}

// callback holds what it takes to send the answer to an authorization request back to the client.
type callback struct {
	redirectURI string
	state       string
	issuer      string
}

// callbackURL returns the client's redirect URI with the answer's values, the state and the issuer in its query.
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

// refusalURL is callbackURL for a refusal.
func (s *Service) refusalURL(to callback, refusal *Error) string {
	return s.callbackURL(to, url.Values{
		"error":             {string(refusal.Code)},
		"error_description": {refusal.Description.String()},
	})
}
