package signin

import (
	"context"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/servers/token"
)

// discover finds the provider, and stores it with the sign-in's details.
func (s *Service) discover(ctx context.Context, attempt *signIn) error {
	if attempt.Provider != nil {
		return nil
	}
	provider, err := s.protocol.Discover(ctx, attempt.ServerURL, attempt.Challenge)
	if err != nil {
		return err
	}
	attempt.Provider = provider
	return s.commitMove(ctx, attempt, Preparing, noProblem)
}

// registerClient chooses the scopes and a client, and makes the link for the person.
func (s *Service) registerClient(ctx context.Context, attempt *signIn) error {
	earlier, err := s.earlierGrant(ctx, attempt)
	if err != nil {
		return err
	}
	attempt.Scopes = chooseScopes(attempt, earlier)
	if err := s.chooseClient(ctx, attempt, earlier); err != nil {
		return err
	}
	if !attempt.Unattended {
		attempt.AuthorizationURL, attempt.Verifier, err = s.protocol.AuthorizationURL(
			ctx, attempt.Provider, attempt.Client, attempt.Settings.Protocol(), attempt.Scopes, attempt.State)
		if err != nil {
			return err
		}
	}
	return s.commitMove(ctx, attempt, Waiting, noProblem)
}

// earlierGrant returns the connection's grant if it is of the same kind, from the same provider and for the same
// server. Otherwise it returns nil.
func (s *Service) earlierGrant(ctx context.Context, attempt *signIn) (*token.Grant, error) {
	grants, err := s.grants.GrantsOf(ctx, s.db.Queries, attempt.ConnectionID)
	if err != nil {
		return nil, err
	}
	grant := grants[attempt.ConnectionID]
	if grant == nil || grant.Secret == nil {
		return nil, nil
	}
	matches := grant.Secret.Unattended == attempt.Unattended &&
		grant.Secret.Provider.Issuer == attempt.Provider.Issuer &&
		grant.Secret.Provider.ServerURL == attempt.ServerURL
	if !matches {
		return nil, nil
	}
	return grant, nil
}

// chooseScopes returns the scopes to ask for. Scopes in the connection's settings replace those that discovery found,
// but not those that the server demanded when it refused a request. earlier may be nil.
func chooseScopes(attempt *signIn, earlier *token.Grant) []string {
	hasOwnScopes := len(attempt.Settings.Scopes) > 0
	serverWantsMore := len(attempt.Challenge.Scopes) > 0

	scopes := attempt.Provider.Scopes
	if hasOwnScopes {
		scopes = oauth.UnionScopes(attempt.Settings.Scopes, attempt.Challenge.Scopes)
	}
	if earlier != nil && (!hasOwnScopes || serverWantsMore) {
		// A new scope is added to those already granted. Otherwise each sign-in would lose what the last had gained.
		scopes = oauth.UnionScopes(earlier.Scopes, scopes)
	}
	return scopes
}

// chooseClient sets the sign-in's OAuth client. It takes the first of these that exists: the client that was typed,
// the connection's own, the organization's, and a client that it registers at the provider.
func (s *Service) chooseClient(ctx context.Context, attempt *signIn, earlier *token.Grant) error {
	if attempt.Client.Issuer != "" {
		// The client was typed for an earlier try. A later step refuses it if the server now names another provider.
		return nil
	}
	if attempt.Client.ID != "" {
		attempt.Client = oauth.HandMade(attempt.Provider, attempt.Client.ID, attempt.Client.Secret)
		return nil
	}
	hasOwnClient := earlier != nil && earlier.Secret.Client.HandMade && earlier.StoredClient == nil
	if hasOwnClient {
		attempt.Client = earlier.Secret.Client
		return nil
	}
	if attempt.Unattended {
		// The organization's client is for its members' own sign-ins. It must not give a builder the client's own access.
		return fault.Invalid("client_id", "signin.client_needed")
	}

	stored, err := s.catalog.Client(ctx, s.db.Queries, attempt.OrganizationID, attempt.CatalogKey)
	if err != nil {
		return err
	}
	if stored == nil || stored.ServerURL != attempt.ServerURL {
		attempt.Client, err = s.protocol.Register(ctx, attempt.Provider, attempt.Scopes)
		return err
	}
	attempt.Client = oauth.HandMade(attempt.Provider, stored.ID, stored.Secret)
	attempt.StoredClient = &stored.Ref
	attempt.Client.Issuer, err = s.catalog.PinIssuer(ctx, stored.Ref, attempt.Provider.Issuer)
	return err
}
