package oauth

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/client/egress"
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
	var firstErr error
	for _, address := range slices.Compact(addresses) {
		metadata, err := c.fetch(ctx, "server's metadata", address)
		if err != nil && ctx.Err() != nil {
			// The search was cut short, so an earlier failure is not its outcome.
			return resource{}, err
		}
		if address == hint && KindOf(err) == Unavailable {
			// The hinted address will be back, and what the well-known ones hold may be stale.
			return resource{}, err
		}
		issuers := metadata.list("authorization_servers")
		for _, id := range metadata.list("resource") {
			if resourceCovers(id, server) {
				scopes := UnionScopes(metadata.list("scopes_supported"))
				return resource{id: id, issuer: cmp.Or(issuers...), scopes: scopes}, nil
			}
		}
		if len(issuers) > 0 {
			err = c.fail(Mismatch, i18n.New("oauth.other_resource", "Host", server.Hostname()))
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	// The query is left out: it may hold a key, and the provider is told the resource's id.
	return resource{id: strings.TrimSuffix(origin(server)+server.EscapedPath(), "/")}, firstErr
}

// resourceCovers reports whether a resource is the server, or a parent path on its origin. A server that could claim
// any resource would be handed tokens that are good at another.
func resourceCovers(id string, server *url.URL) bool {
	u, err := url.Parse(id)
	if err != nil || u.User != nil || u.Fragment != "" {
		return false
	}
	sameHost := strings.EqualFold(u.Hostname(), server.Hostname())
	sameOrigin := sameHost && u.Scheme == server.Scheme && egress.Port(u) == egress.Port(server)
	coversPath := strings.HasPrefix(trimmedPath(server)+"/", trimmedPath(u)+"/")
	coversQuery := u.RawQuery == "" || u.RawQuery == server.RawQuery
	return sameOrigin && coversPath && coversQuery
}
