package oauth

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/client/egress"
	"sluice/internal/core/i18n"
)

// privateName matches a host that nobody on the internet could look up.
var privateName = regexp.MustCompile(`^[^.]*$|\.(localhost|local|localdomain|internal|lan|corp|home|home\.arpa)$`)

// clientMetadata describes Sluice, in a registration (RFC 7591) and in its metadata document alike.
type clientMetadata struct {
	ID              string   `json:"client_id,omitempty"`
	Name            string   `json:"client_name"`
	Version         string   `json:"software_version,omitempty"`
	ApplicationType string   `json:"application_type"`
	RedirectURIs    []string `json:"redirect_uris"`
	GrantTypes      []string `json:"grant_types"`
	ResponseTypes   []string `json:"response_types"`
	AuthMethod      string   `json:"token_endpoint_auth_method"`
	Scope           string   `json:"scope,omitempty"`
}

func (p *Protocol) clientMetadata() clientMetadata {
	metadata := clientMetadata{
		Name:            "Sluice",
		ApplicationType: "web",
		RedirectURIs:    []string{p.RedirectURL()},
		GrantTypes:      []string{"authorization_code", "refresh_token"},
		ResponseTypes:   []string{"code"},
		AuthMethod:      AuthNone,
	}
	// OpenID providers allow a redirect to this machine to native applications only.
	host := strings.ToLower(p.publicURL.Hostname())
	if addr, _ := netip.ParseAddr(host); addr.IsLoopback() || strings.HasSuffix("."+host, ".localhost") {
		metadata.ApplicationType = "native"
	}
	return metadata
}

// MetadataDocument is Sluice's client ID metadata document, to be served as JSON at [MetadataPath].
func (p *Protocol) MetadataDocument() any {
	metadata := p.clientMetadata()
	metadata.ID = p.ownURL(MetadataPath)
	return metadata
}

// Registers reports whether [Protocol.Register] can succeed, so that nobody has to make a client by hand.
func (p *Protocol) Registers(provider *Provider) bool {
	return !provider.isGoogle() && (provider.RegistrationEndpoint != "" || p.offersDocument(provider))
}

// offersDocument reports whether the provider takes a metadata document, and Sluice's URL looks like one that the
// provider could fetch it from.
func (p *Protocol) offersDocument(provider *Provider) bool {
	host := strings.ToLower(p.publicURL.Hostname())
	addr, _ := netip.ParseAddr(host)
	hasPublicName := !addr.IsValid() && !privateName.MatchString(host)
	return provider.MetadataDocuments && p.publicURL.Scheme == "https" && hasPublicName
}

// usesDocument chooses between the metadata document and registration. A name that looks public may still lead into a
// private network, where the provider could not fetch the document, so registration is the safer one then.
func (p *Protocol) usesDocument(ctx context.Context, provider *Provider) bool {
	if !p.offersDocument(provider) {
		return false
	}
	if provider.RegistrationEndpoint == "" {
		return true
	}
	_, err := p.guard.Check(ctx, egress.Public, p.publicURL.String())
	return err == nil
}

// Register returns a client for one sign-in. Call it for each: providers forget clients, and say so only on a page in
// the browser, where Sluice never learns of it.
func (p *Protocol) Register(ctx context.Context, provider *Provider, scopes []string) (Client, error) {
	switch {
	case !p.Registers(provider):
		return Client{}, p.needsClient(i18n.New("oauth.no_registration"))
	case p.usesDocument(ctx, provider):
		return Client{ID: p.ownURL(MetadataPath), AuthMethod: AuthNone, Issuer: provider.Issuer}, nil
	}

	c := p.newRequester(StepRegistration, provider.ServerURL)
	r, err := c.send(ctx, p.registration(provider, scopes))
	if err == nil && r.status == http.StatusBadRequest && len(scopes) > 0 {
		// Some providers allow a client only the scopes that it registered. Others, oidc-provider for one, refuse to
		// register a scope that is a server's and not their own.
		r, err = c.send(ctx, p.registration(provider, nil))
	}
	if err != nil {
		return Client{}, err
	}
	if r.busy() {
		return Client{}, c.unavailable(r)
	}
	issued := r.fields()
	client := Client{
		ID:         issued.text("client_id"),
		Secret:     issued.text("client_secret"),
		AuthMethod: issued.text("token_endpoint_auth_method"),
		Issuer:     provider.Issuer,
	}
	if !r.ok() || client.ID == "" {
		return Client{}, p.needsClient(i18n.New("oauth.registration_refused"))
	}
	if client.Secret == "" || !slices.Contains([]string{AuthNone, AuthBasic, AuthPost}, client.AuthMethod) {
		client.AuthMethod = provider.authMethodFor(client.Secret)
	}
	return client, nil
}

func (p *Protocol) registration(provider *Provider, scopes []string) request {
	metadata := p.clientMetadata()
	metadata.Version = p.version
	metadata.Scope = strings.Join(provider.withOfflineAccess(scopes), " ")
	// No secret is asked for where none is needed: issued secrets often expire, and take the sign-in with them.
	metadata.AuthMethod = provider.firstAuthMethod(AuthNone, AuthBasic, AuthPost)
	if len(provider.GrantTypes) > 0 && !slices.Contains(provider.GrantTypes, "refresh_token") {
		metadata.GrantTypes = []string{"authorization_code"}
	}
	body, _ := json.Marshal(metadata) // strings always marshal
	return request{
		target: "registration endpoint",
		method: http.MethodPost,
		url:    provider.RegistrationEndpoint,
		header: http.Header{"Content-Type": {"application/json"}},
		body:   string(body),
	}
}

func (p *Protocol) needsClient(why i18n.Message) *Error {
	return StepRegistration.fail(NeedsClient,
		i18n.New("oauth.needs_client", "Cause", why, "Link", p.RedirectURL()))
}
