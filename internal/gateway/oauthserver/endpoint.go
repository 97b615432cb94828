package oauthserver

import (
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

// PlatformPath is the endpoint of the platform's own tools. It is the default for a client that names no endpoint.
const PlatformPath = "/mcp"

// Endpoint is an MCP endpoint that tokens are issued for: in OAuth's words, a protected resource.
type Endpoint struct {
	// Path has no final slash.
	Path string
	// Slug is set only at an agent's endpoint. The agent need not exist, so that a stranger cannot learn which agents do.
	Slug string
	// Scopes are the default scopes, for a client that asks for none.
	Scopes []op.Permission
	// OnRequest are the further scopes that a client can ask for. A grant for the endpoint never holds a scope
	// outside these two lists.
	OnRequest []op.Permission
	// Needs lists permissions. A token must hold at least one of them to be of any use at the endpoint.
	Needs []op.Permission
}

// agentPath matches an agent's endpoint. Its group is the agent's slug.
var agentPath = regexp.MustCompile(`^/mcp/agents/([a-z0-9-]{1,100})$`)

// EndpointAt returns the endpoint at a path, and false if there is none. The path may end in a slash.
func EndpointAt(path string) (Endpoint, bool) {
	path = strings.TrimSuffix(path, "/")
	if path == PlatformPath {
		return Endpoint{Path: path, Scopes: identity.PlatformScopes()}, true
	}
	if defined, ok := feature.FindEndpoint(path); ok {
		return Endpoint{Path: path, Scopes: defined.Scopes, OnRequest: defined.OnRequest}, true
	}
	match := agentPath.FindStringSubmatch(path)
	if match == nil {
		return Endpoint{}, false
	}
	needs := []op.Permission{op.AgentsView, op.AgentsRun}
	return Endpoint{Path: path, Slug: match[1], Scopes: identity.AgentScopes(), Needs: needs}, true
}

// Origin returns the issuer for a request with the given Host header. That is normally the public URL. On loopback, a
// client may know Sluice as localhost, 127.0.0.1 or ::1, and compares the issuer with the name that it dialled, so it
// gets that name back.
func (s *Service) Origin(host string) string {
	dialled := &url.URL{Scheme: s.PublicURL.Scheme, Host: strings.ToLower(host)}
	if s.isLoopbackAlias(dialled) {
		return dialled.String()
	}
	return s.PublicURL.String()
}

// isLoopbackAlias reports whether a URL and the public URL are both on loopback, at the same port.
func (s *Service) isLoopbackAlias(u *url.URL) bool {
	return isLoopback(s.PublicURL) && isLoopback(u) && portOf(u) == portOf(s.PublicURL)
}

// resolveResource returns the endpoint that a resource parameter names. A URL without a path means PlatformPath.
func (s *Service) resolveResource(resource string) (Endpoint, *Error) {
	address, err := url.Parse(resource)
	if err != nil || !s.isOwnURL(address) {
		return Endpoint{}, s.invalidResource()
	}
	path := address.EscapedPath()
	if path == "" || path == "/" {
		path = PlatformPath
	}
	endpoint, ok := EndpointAt(path)
	if !ok {
		return Endpoint{}, s.invalidResource()
	}
	return endpoint, nil
}

// isOwnURL reports whether a URL points at this deployment, and has no user name and no fragment.
func (s *Service) isOwnURL(u *url.URL) bool {
	if u.Scheme != s.PublicURL.Scheme || u.User != nil || u.Fragment != "" {
		return false
	}
	return hostPort(u) == hostPort(s.PublicURL) || s.isLoopbackAlias(u)
}

func (s *Service) invalidResource() *Error {
	example := s.PublicURL.JoinPath(PlatformPath)
	return Refuse(InvalidTarget, "The resource must be the URL of one MCP endpoint, such as %s.", example)
}

func isLoopback(u *url.URL) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(u.Hostname()))
}

// portOf returns a URL's port, or else the default port of its scheme.
func portOf(u *url.URL) string {
	if port := u.Port(); port != "" {
		return port
	}
	return map[string]string{"http": "80", "https": "443"}[u.Scheme]
}

func hostPort(u *url.URL) string { return net.JoinHostPort(strings.ToLower(u.Hostname()), portOf(u)) }
