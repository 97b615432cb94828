package oauthserver

import (
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

// PlatformPath is the endpoint of a client that names none.
const PlatformPath = "/mcp"

// ResearchPath is the endpoint of the research tools.
const ResearchPath = "/mcp/research"

// Endpoint is an MCP endpoint that tokens are issued for: in OAuth's words, a protected resource.
type Endpoint struct {
	// Path has no final slash.
	Path string
	// Slug is the agent's, at an agent's endpoint. No such agent need exist, so that a stranger learns nothing.
	Slug string
	// Scopes are what a client gets that asks for none.
	Scopes []op.Permission
	// OnRequest are the further scopes that a client can ask for. No grant for the endpoint holds any other.
	OnRequest []op.Permission
	// Needs lists permissions, of which a token must hold one to be of any use here.
	Needs []op.Permission
}

// agentPath matches an agent's endpoint. Its group is the agent's slug.
var agentPath = regexp.MustCompile(`^/mcp/agents/([a-z0-9-]{1,100})$`)

// EndpointAt finds the endpoint with a path, which may end in a slash.
func EndpointAt(path string) (Endpoint, bool) {
	path = strings.TrimSuffix(path, "/")
	switch path {
	case PlatformPath:
		return Endpoint{Path: path, Scopes: identity.PlatformScopes()}, true
	case ResearchPath:
		return Endpoint{Path: path, Scopes: identity.ResearchScopes(), OnRequest: identity.PipelineScopes()}, true
	}
	match := agentPath.FindStringSubmatch(path)
	if match == nil {
		return Endpoint{}, false
	}
	needs := []op.Permission{op.AgentsView, op.AgentsRun}
	return Endpoint{Path: path, Slug: match[1], Scopes: identity.AgentScopes(), Needs: needs}, true
}

// Origin is the issuer for a request with a Host header. It is the public URL, except that on loopback a client may
// know Sluice by any of that address's names, and will compare what it is told with the one that it dialled.
func (s *Service) Origin(host string) string {
	if dialled := (&url.URL{Scheme: s.PublicURL.Scheme, Host: strings.ToLower(host)}); s.isLoopbackAlias(dialled) {
		return dialled.String()
	}
	return s.PublicURL.String()
}

func (s *Service) isLoopbackAlias(u *url.URL) bool {
	return isLoopback(s.PublicURL) && isLoopback(u) && portOf(u) == portOf(s.PublicURL)
}

// resolveResource finds the endpoint that a resource parameter names.
func (s *Service) resolveResource(indicator string) (Endpoint, *Error) {
	u, err := url.Parse(indicator)
	if err == nil && u.Scheme == s.PublicURL.Scheme && u.User == nil && u.Fragment == "" && (hostPort(u) == hostPort(s.PublicURL) || s.isLoopbackAlias(u)) {
		path := u.EscapedPath()
		if path == "" || path == "/" {
			path = PlatformPath
		}
		if endpoint, ok := EndpointAt(path); ok {
			return endpoint, nil
		}
	}
	return Endpoint{}, Refuse(InvalidTarget, "The resource must be the URL of one MCP endpoint, such as %s.", s.PublicURL.JoinPath(PlatformPath))
}

// scopesFor reads a scope parameter. Words that are not Sluice's, such as offline_access, ask for nothing.
// Scopes that the endpoint has no use for are left out, since some clients ask for every scope that they have heard of.
func (e Endpoint) scopesFor(parameter string) ([]op.Permission, *Error) {
	words := strings.Fields(parameter)
	named := func(p op.Permission) bool { return slices.Contains(words, string(p)) }
	if !slices.ContainsFunc(identity.RolePermissions(identity.RoleOwner), named) {
		return e.Scopes, nil
	}
	grantable := e.grantable()
	if asked := filterScopes(grantable, named); len(asked) > 0 {
		return asked, nil
	}
	return nil, Refuse(InvalidScope, "This endpoint grants none of these scopes. Ask for none, or for some of: %s.", strings.Join(ScopeNames(grantable), " "))
}

// grantable lists, in alphabetical order, every scope that a grant for the endpoint can hold.
func (e Endpoint) grantable() []op.Permission {
	scopes := slices.Concat(e.Scopes, e.OnRequest)
	slices.Sort(scopes)
	return scopes
}

func isLoopback(u *url.URL) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(u.Hostname()))
}

func portOf(u *url.URL) string {
	if port := u.Port(); port != "" {
		return port
	}
	return map[string]string{"http": "80", "https": "443"}[u.Scheme]
}

func hostPort(u *url.URL) string { return net.JoinHostPort(strings.ToLower(u.Hostname()), portOf(u)) }

func filterScopes(scopes []op.Permission, wanted func(op.Permission) bool) []op.Permission {
	return slices.DeleteFunc(slices.Clone(scopes), func(p op.Permission) bool { return !wanted(p) })
}

// ScopeNames is scopes as text.
func ScopeNames(scopes []op.Permission) []string {
	return op.Map(scopes, func(p op.Permission) string { return string(p) })
}

func toPermissions(names []string) []op.Permission {
	return op.Map(names, func(name string) op.Permission { return op.Permission(name) })
}
