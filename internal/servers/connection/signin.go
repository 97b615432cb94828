package connection

import (
	"context"
	"fmt"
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

// viewSignIn returns nil if there is no grant, or if the grant cannot be read.
func viewSignIn(grant *token.Grant) *SignIn {
	if grant == nil || grant.Secret == nil {
		return nil
	}
	secret := grant.Secret
	return &SignIn{
		AuthorizedBy:   grant.AuthorizedBy,
		AuthorizedAt:   grant.AuthorizedAt,
		AuthorizerLeft: grant.AuthorizerLeft && !secret.Unattended,
		Issuer:         secret.Provider.Issuer,
		ClientID:       secret.Client.ID,
		Unattended:     secret.Unattended,
		Scopes:         grant.Scopes,
		RefreshError:   grant.RefreshError,
	}
}

// whySignInIsMissing says why a connection needs a sign-in. It is empty if the grant is valid, or none is needed.
func whySignInIsMissing(row *db.Connection, grant *token.Grant) i18n.Message {
	switch {
	case row.AuthType != AuthOAuth:
		return i18n.Message{}
	case grant == nil:
		return i18n.New("connection.not_signed_in")
	}
	return grant.Refusal
}

// AdmitSignIn refuses a sign-in that could reveal a key. OAuth puts the server's path in the link that a person
// follows. So someone who may not read the path may sign in only if the server is known to need more than its URL.
func (s *Service) AdmitSignIn(ctx context.Context, actor op.Actor, row *db.Connection) error {
	if row.AuthType == AuthOAuth || !hidesPath(actor, row) {
		return nil
	}
	entry, err := s.catalog.Lookup(ctx, s.db.Queries, actor.OrganizationID, row.CatalogKey)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	atService := s.hasURL(row, entry.URL)
	// By storing an OAuth client for the service, an administrator has said that people sign in there.
	if atService && (entry.HasClient || !entry.HidesURLFrom(actor)) {
		return nil
	}
	// Neither sign is proof, so the server is asked too: OAuth is the default for a new service, and a server may have
	// refused only one call.
	expectsSignIn := row.Challenged || (atService && entry.Auth == catalog.AuthOAuth)
	if expectsSignIn && s.refusesURLAlone(ctx, row) {
		return nil
	}
	return fault.New(fault.Forbidden, "connection.sign_in_would_show_url")
}

// refusesURLAlone reports whether the server clearly refuses a request that has its URL, but no credential.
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

// hidesPath reports whether a part of the URL's path is masked for the actor.
func hidesPath(actor op.Actor, row *db.Connection) bool {
	isSecretSegment := func(part secreturl.Part) bool { return part.InPath() && part.Secret != "" }
	return !urlOf(row).ShowsWholeTo(actor) && slices.ContainsFunc(secreturl.Split(row.MaskedURL), isSecretSegment)
}

// KeepClient seals an OAuth client into a planned connection. Providers show a client's secret only once, so it must
// survive a first sign-in that fails.
func (s *Service) KeepClient(row *db.Connection, client oauth.Client) error {
	secret, err := s.openCredential(row)
	if err != nil {
		return err
	}
	secret.Client = client
	return s.sealCredential(row, secret, withOAuth)
}

// KeptClient returns the client that KeepClient sealed. It is the zero client if there is none, or it cannot be read.
func (s *Service) KeptClient(row *db.Connection) oauth.Client {
	secret, _ := s.openCredential(row)
	return secret.Client
}

// awaitsFirstSignIn reports whether a connection was made for a sign-in that has not succeeded yet. The queries call
// such a connection unfinished.
func awaitsFirstSignIn(row *db.Connection) bool {
	return row.AuthType == AuthOAuth && row.Generation == 1
}

// GrantedSignIn is a sign-in that a provider has granted.
type GrantedSignIn struct {
	Secret   *token.Secret
	Settings token.OAuthSettings
	// Member is who signed in, and Organization is the organization in which they did.
	Organization, Member uuid.UUID
	// StoredClient is the organization's OAuth client, if the sign-in was made with it.
	StoredClient *uuid.UUID
}

// StoreSignIn makes a sign-in the credential of a locked connection, in place of any token or earlier sign-in.
func (s *Service) StoreSignIn(ctx context.Context, tx *store.Tx, before *db.Connection, granted GrantedSignIn) error {
	row := *before
	row.Generation++

	// The custom headers are kept, unless they cannot be read.
	old, _ := s.openCredential(before)
	delete(old.Headers, "Authorization")
	err := s.sealCredential(&row, credential{Headers: old.Headers}, withOAuth)
	if err != nil {
		return err
	}
	row.OauthSettings, err = encodeSettings(&granted.Settings)
	if err != nil {
		return err
	}

	// A personal grant ends with the membership through which it was made, so the connection moves to that organization.
	row.OrganizationID = granted.Organization
	row.Portable, err = s.isPortable(ctx, tx.Queries, &row, granted.StoredClient)
	if err != nil {
		return err
	}
	if err := saveRow(ctx, tx, &row); err != nil {
		return err
	}
	if err := tx.ForgetChallenge(ctx, row.ID); err != nil {
		return fmt.Errorf("forget the server's challenge: %w", err)
	}
	return s.grants.Save(ctx, tx, &row, granted.Secret, granted.Member, granted.StoredClient)
}
