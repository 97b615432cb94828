package oauth

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/core/i18n"
)

// resource is what a server says about itself (RFC 9728).
type resource struct {
	id     string
	issuer string // empty if it names none
	scopes []string
}

// findResource reads the server's metadata, at the challenge's hint or else at the well-known addresses. A bad hint
// does not end the search, since servers behind a proxy often hint at an address that only the proxy can reach.
func (c requester) findResource(ctx context.Context, server *url.URL, hint string) (resource, error) {
	wellKnown := origin(server) + "/.well-known/oauth-protected-resource"
	addresses := []string{wellKnown + trimmedPath(server), wellKnown}
	if hint != "" {
		addresses = slices.Insert(addresses, 0, hint)
	}
	var fault error
	for _, address := range slices.Compact(addresses) {
		metadata, err := c.fetch(ctx, "server's metadata", address)
		ids, issuers := metadata.list("resource"), metadata.list("authorization_servers")
		own := slices.IndexFunc(ids, func(id string) bool { return resourceCovers(id, server) })
		switch {
		case err != nil && ctx.Err() != nil:
			return resource{}, err // the search was cut short, so an earlier fault is no verdict
		case address == hint && KindOf(err) == Unavailable:
			return resource{}, err // it will be back, and what the well-known addresses hold may be stale
		case err != nil:
			fault = cmp.Or(fault, err)
		case own >= 0:
			return resource{id: ids[own], issuer: cmp.Or(issuers...), scopes: UnionScopes(metadata.list("scopes_supported"))}, nil
		case len(issuers) > 0:
			fault = cmp.Or[error](fault, c.fail(Mismatch,
				i18n.New("oauth.other_resource", "Host", server.Hostname())))
		}
	}
	// The query is left out: it may hold a key, and the provider is told this.
	return resource{id: strings.TrimSuffix(origin(server)+server.EscapedPath(), "/")}, fault
}

// resourceCovers reports whether a resource is the server, or a parent path on its origin. A server that could claim any
// resource would be handed tokens that are good at another.
func resourceCovers(id string, server *url.URL) bool {
	u, err := url.Parse(id)
	if err != nil || u.User != nil || u.Fragment != "" {
		return false
	}
	return u.Scheme == server.Scheme && strings.EqualFold(u.Hostname(), server.Hostname()) && port(u) == port(server) &&
		strings.HasPrefix(trimmedPath(server)+"/", trimmedPath(u)+"/") &&
		(u.RawQuery == "" || u.RawQuery == server.RawQuery)
}

func port(u *url.URL) string {
	if u.Scheme == "https" {
		return cmp.Or(u.Port(), "443")
	}
	return cmp.Or(u.Port(), "80")
}
