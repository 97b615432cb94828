package signin

import (
	"context"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/servers/token"
)

// prepare finds the provider, the scopes and a client, and makes the link for the person.
func (s *Service) prepare(ctx context.Context, c *consent) (err error) {
	if c.Provider, err = s.protocol.Discover(ctx, c.ServerURL, c.Challenge); err != nil {
		return err
	}
	earlier, err := s.earlierGrant(ctx, c)
	if err != nil {
		return err
	}
	if c.Scopes = c.Provider.Scopes; len(c.Settings.Scopes) > 0 {
		c.Scopes = oauth.UnionScopes(c.Settings.Scopes, c.Challenge.Scopes)
	}
	if earlier != nil && (len(c.Settings.Scopes) == 0 || len(c.Challenge.Scopes) > 0) {
		// A wider scope is asked for on top of what has been granted, or the two would take turns.
		c.Scopes = oauth.UnionScopes(earlier.Scopes, c.Scopes)
	}
	if err := s.chooseClient(ctx, c, earlier); err != nil {
		return err
	}
	if !c.Unattended {
		c.AuthorizationURL, c.Verifier, err = s.protocol.AuthorizationURL(ctx, c.Provider, c.Client, c.Settings.Protocol(), c.Scopes, c.State)
		if err != nil {
			return err
		}
	}
	return s.step(ctx, c, Waiting, fault.Field{})
}

// earlierGrant is the connection's grant, if it has one of the same kind from the same provider.
func (s *Service) earlierGrant(ctx context.Context, c *consent) (*token.Grant, error) {
	grants, err := s.grants.GrantsOf(ctx, s.db.Queries, c.ConnectionID)
	held := grants[c.ConnectionID]
	if held == nil || held.Secret == nil {
		return nil, err
	}
	if was := held.Secret; was.Unattended != c.Unattended || was.Provider.Issuer != c.Provider.Issuer || was.Provider.ServerURL != c.ServerURL {
		return nil, nil
	}
	return held, nil
}

// chooseClient prefers a client that a person made: the one typed, the connection's own, then the organization's.
func (s *Service) chooseClient(ctx context.Context, c *consent, earlier *token.Grant) (err error) {
	switch {
	case c.Client.Issuer != "":
		// It was typed for an earlier try, and is refused further on if the server now names another provider.
		return nil
	case c.Client.ID != "":
		c.Client = oauth.HandMade(c.Provider, c.Client.ID, c.Client.Secret)
		return nil
	case earlier != nil && earlier.Secret.Client.HandMade && earlier.StoredClient == nil:
		c.Client = earlier.Secret.Client
		return nil
	case c.Unattended:
		// The organization's client is for its members' own sign-ins, and must not give a builder the client's own access.
		return fault.Invalid("client_id", "signin.client_needed")
	}
	stored, err := s.catalog.Client(ctx, s.db.Queries, c.OrganizationID, c.CatalogKey)
	if err != nil {
		return err
	}
	if stored == nil || stored.ServerURL != c.ServerURL {
		c.Client, err = s.protocol.Register(ctx, c.Provider, c.Scopes)
		return err
	}
	c.Client, c.StoredClient = oauth.HandMade(c.Provider, stored.ID, stored.Secret), &stored.Ref
	c.Client.Issuer, err = s.catalog.PinIssuer(ctx, stored.Ref, c.Provider.Issuer)
	return err
}
