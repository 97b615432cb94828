package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/core/i18n"
)

// errUnpublished is a search for metadata that found none, and met no fault either.
var errUnpublished = errors.New("no metadata is published")

// Discover finds out how to sign in to a server. It asks the server for a challenge, without a credential, and also
// uses known, a challenge that a call met earlier: some servers challenge nothing else.
func (p *Protocol) Discover(ctx context.Context, serverURL string, known Challenge) (*Provider, error) {
	serverURL = strings.TrimSpace(serverURL)
	c := p.newRequester(StepDiscovery, serverURL)
	server, err := c.checkURL(ctx, "server", serverURL)
	if err != nil {
		return nil, err
	}
	fresh, err := c.requestChallenge(ctx, serverURL)
	if err != nil {
		return nil, err
	}
	res, err := c.findResource(ctx, server, cmp.Or(fresh.ResourceMetadata, known.ResourceMetadata))
	if err != nil {
		return nil, err
	}

	// Before there was resource metadata, a server was its own provider.
	provider, err := c.findProvider(ctx, cmp.Or(res.issuer, origin(server)))
	switch {
	case errors.Is(err, errUnpublished) && res.issuer == "":
		return nil, c.fail(NoSignIn, i18n.New("oauth.no_metadata", "Host", server.Hostname()))
	case errors.Is(err, errUnpublished):
		return nil, c.fail(Unsupported, i18n.New("oauth.no_provider_metadata", "Host", server.Hostname()))
	case err != nil:
		return nil, err
	}
	// Checked now as well as on use, so that nobody is asked for a consent that could not be redeemed.
	if _, err := c.checkURL(ctx, "token endpoint", provider.TokenEndpoint); err != nil {
		return nil, err
	}

	provider.ServerURL = serverURL
	provider.Resource = res.id
	provider.Scopes = UnionScopes(fresh.Scopes, known.Scopes)
	if provider.Scopes == nil {
		provider.Scopes = res.scopes
	}
	return provider, nil
}

// findProvider reads an issuer's metadata (RFC 8414, or OpenID Connect Discovery). If no address has it, the error is
// the first failure on the way, or else errUnpublished.
func (c requester) findProvider(ctx context.Context, issuer string) (*Provider, error) {
	u, err := c.checkURL(ctx, "provider", issuer)
	if err != nil {
		return nil, err
	}
	if strings.ContainsAny(issuer, "?#") {
		return nil, c.malformed("provider")
	}
	addresses := slices.Compact([]string{
		origin(u) + "/.well-known/oauth-authorization-server" + trimmedPath(u),
		origin(u) + "/.well-known/openid-configuration" + trimmedPath(u),
		origin(u) + trimmedPath(u) + "/.well-known/openid-configuration",
	})
	var firstErr error
	for _, address := range addresses {
		metadata, err := c.fetch(ctx, "provider's metadata", address)
		if err != nil && ctx.Err() != nil {
			// The search was cut short, so an earlier failure is not its outcome.
			return nil, err
		}
		provider := readProvider(metadata)
		if provider.TokenEndpoint != "" {
			if provider.isIssuer(issuer) {
				return provider, nil
			}
			err = c.fail(Mismatch, i18n.New("oauth.other_issuer", "Host", u.Hostname()))
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	if firstErr != nil {
		return nil, firstErr
	}
	return nil, errUnpublished
}

func readProvider(metadata fields) *Provider {
	provider := &Provider{
		Issuer:                metadata.text("issuer"),
		AuthorizationEndpoint: metadata.text("authorization_endpoint"),
		TokenEndpoint:         metadata.text("token_endpoint"),
		RegistrationEndpoint:  metadata.text("registration_endpoint"),
		RevocationEndpoint:    metadata.text("revocation_endpoint"),
		AuthMethods:           metadata.list("token_endpoint_auth_methods_supported"),
		GrantTypes:            metadata.list("grant_types_supported"),
		SendsIssuer:           metadata.flag("authorization_response_iss_parameter_supported"),
		OfflineAccess:         slices.Contains(metadata.list("scopes_supported"), offlineAccess),
		MetadataDocuments:     metadata.flag("client_id_metadata_document_supported"),
	}
	// Entra verifies S256, and leaves that out of its metadata.
	provider.S256 = slices.Contains(metadata.list("code_challenge_methods_supported"), "S256") || provider.isEntra()
	return provider
}

// fetch gets a metadata document. It has no fields if it is not there, which sites say with a 401, a 404 or a home
// page.
func (c requester) fetch(ctx context.Context, target, address string) (fields, error) {
	r, err := c.send(ctx, request{target: target, method: http.MethodGet, url: address})
	switch {
	case err != nil:
		return nil, err
	case r.busy():
		return nil, c.unavailable(r)
	case r.ok():
		return r.fields(), nil
	default:
		return fields{}, nil
	}
}

func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

func trimmedPath(u *url.URL) string { return strings.TrimRight(u.EscapedPath(), "/") }
