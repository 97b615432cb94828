package connection

import (
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/token"
)

// SignIn is a connection's OAuth grant, without its tokens.
type SignIn struct {
	AuthorizedBy   string       `json:"authorized_by"`
	AuthorizedAt   time.Time    `json:"authorized_at"`
	AuthorizerLeft bool         `json:"authorizer_left" doc:"Whether the person whose grant this is has left the organization."`
	Issuer         string       `json:"issuer"`
	ClientID       string       `json:"client_id"`
	Unattended     bool         `json:"unattended" doc:"Whether it uses the client-credentials grant, with no person."`
	Scopes         []string     `json:"scopes"`
	RefreshError   i18n.Message `json:"refresh_error,omitzero" doc:"Why the last refresh failed, if it will be tried again."`
}

func viewSignIn(held *token.Grant) *SignIn {
	if held == nil || held.Secret == nil {
		return nil
	}
	secret := held.Secret
	return &SignIn{
		AuthorizedBy: held.AuthorizedBy, AuthorizedAt: held.AuthorizedAt, AuthorizerLeft: held.AuthorizerLeft && !secret.Unattended,
		Issuer: secret.Provider.Issuer, ClientID: secret.Client.ID, Unattended: secret.Unattended, Scopes: held.Scopes,
		RefreshError: held.RefreshError,
	}
}

// whySignInIsMissing is empty for a connection that has a living grant, or needs none.
func whySignInIsMissing(row *db.Connection, held *token.Grant) i18n.Message {
	switch {
	case row.AuthType != AuthOAuth:
		return i18n.Message{}
	case held == nil:
		return i18n.New("connection.not_signed_in")
	}
	return held.Refusal
}

func (s *Service) authorizeLink(id uuid.UUID) string {
	return s.publicURL + "/mcp-servers?authorize=" + id.String()
}

// CredentialLink is the page on which the owner of a personal account gives it a credential that works.
func (s *Service) CredentialLink(a *Account) string {
	if a.authType == AuthBearer || a.authType == AuthHeaders {
		return s.publicURL + "/mcp-servers/you/" + a.ID.String() + "/settings"
	}
	return s.authorizeLink(a.ID)
}

// ConnectLink is the page on which a person connects their own account on a service.
func (s *Service) ConnectLink(service string) string {
	return s.publicURL + "/mcp-servers?connect=" + url.QueryEscape(service)
}

// The link is never last, where a full stop would be read as part of it.
func (s *Service) whereToSignIn(a *Account) i18n.Message {
	if a.Side == Personal {
		return i18n.New("connection.authorize_at", "Link", s.authorizeLink(a.ID))
	}
	return i18n.New("connection.manager_authorizes_at", "Link", s.authorizeLink(a.ID))
}

// metadataPlace is where the address of a server's metadata is sealed, since it usually repeats the server's path.
func metadataPlace(owner vault.Owner, connection uuid.UUID) vault.Place {
	return vault.Place{Owner: owner, Row: connection, Field: "connections.sealed_resource_metadata"}
}

// LastChallenge is what the server asked for when it last refused a request.
func (s *Service) LastChallenge(row *db.Connection) oauth.Challenge {
	// Without this hint, a sign-in looks for the metadata at the well-known addresses.
	hint, _ := s.vault.Open(metadataPlace(token.Owner(row.OrganizationID, row.OwnerID), row.ID), row.SealedResourceMetadata)
	return oauth.Challenge{ResourceMetadata: string(hint), Scopes: row.WantedScopes}
}

// AdmitSignIn refuses a sign-in that could reveal a key. OAuth puts a server's path in the link that a person follows, so
// someone from whom the path is hidden may sign in only where the server is known to want more than its URL.
func (s *Service) AdmitSignIn(ctx context.Context, actor op.Actor, row *db.Connection) error {
	if row.AuthType == AuthOAuth || !hidesPath(actor, row) {
		return nil
	}
	entry, err := s.catalog.Lookup(ctx, s.db.Queries, actor.OrganizationID, row.CatalogKey)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	atService := s.isAt(row, entry.URL)
	// A stored client is an administrator's word that people sign in there.
	if atService && (entry.HasClient || !entry.HidesURLFrom(actor)) {
		return nil
	}
	// Neither of these is proof: OAuth is the default for a new service, and a server may have refused only one call.
	expectsSignIn := row.Challenged || (atService && entry.Auth == catalog.AuthOAuth)
	if expectsSignIn && s.refusesURLAlone(ctx, row) {
		return nil
	}
	return fault.New(fault.Forbidden, "connection.sign_in_would_show_url")
}

// refusesURLAlone asks a connection's server, with no credential. It is false if the server gives no clear refusal.
func (s *Service) refusesURLAlone(ctx context.Context, row *db.Connection) bool {
	address, err := s.openURL(row)
	if err != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	_, err = s.servers.Describe(ctx, mcp.Target{URL: address})
	return FindingOf(err) == AccessRefused
}

func hidesPath(actor op.Actor, row *db.Connection) bool {
	isSecretSegment := func(part secreturl.Part) bool { return part.InPath() && part.Secret != "" }
	return !urlOf(row).ShowsWholeTo(actor) && slices.ContainsFunc(secreturl.Split(row.MaskedURL), isSecretSegment)
}

// KeepClient seals a client into a planned connection, so that a first sign-in that fails does not cost its secret,
// which providers show only once.
func (s *Service) KeepClient(row *db.Connection, client oauth.Client) error {
	secret, err := s.open(row)
	if err != nil {
		return err
	}
	secret.Client = client
	return s.sealInto(row, secret, true)
}

// KeptClient is the zero client if the connection keeps none.
func (s *Service) KeptClient(row *db.Connection) oauth.Client {
	secret, _ := s.open(row)
	return secret.Client
}

// unfinished reports whether a connection was made for a sign-in that has not landed.
func unfinished(row *db.Connection) bool {
	return row.AuthType == AuthOAuth && row.Generation == 1
}

// GrantedSignIn is a sign-in that a provider has granted.
type GrantedSignIn struct {
	Secret   *token.Secret
	Settings token.OAuthSettings
	// Member signed in through Organization.
	Organization, Member uuid.UUID
	// StoredClient is the organization's client, if that is what it was made with.
	StoredClient *uuid.UUID
}

// StoreSignIn makes a sign-in the credential of a locked connection, in place of any token or earlier sign-in.
func (s *Service) StoreSignIn(ctx context.Context, tx *store.Tx, before *db.Connection, l GrantedSignIn) (err error) {
	row := *before
	row.Generation++
	// Headers that cannot be read are left behind.
	old, _ := s.open(before)
	delete(old.Headers, "Authorization")
	if err := s.sealInto(&row, credential{Headers: old.Headers}, true); err != nil {
		return err
	}
	if row.OauthSettings, err = encodeSettings(&l.Settings); err != nil {
		return err
	}
	// A personal grant ends with the membership that it was made through.
	row.OrganizationID = l.Organization
	if row.Portable, err = s.portable(ctx, tx.Queries, &row, l.StoredClient); err != nil {
		return err
	}
	if err := save(ctx, tx, &row); err != nil {
		return err
	}
	if err := tx.ForgetChallenge(ctx, row.ID); err != nil {
		return err
	}
	return s.grants.Save(ctx, tx, &row, l.Secret, l.Member, l.StoredClient)
}
