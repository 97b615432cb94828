package signin

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/token"
)

const (
	// exchangeLease keeps a second attempt from presenting the code while the first may: providers punish that by
	// revoking what the first was given.
	exchangeLease   = 25 * time.Second
	exchangeTimeout = 20 * time.Second
	maxExchanges    = 3
	exchangeBackoff = 2 * time.Second
)

// exchange gets the token, and lands it.
func (s *Service) exchange(ctx context.Context, c *consent) (flow.Step, error) {
	tries, err := s.db.ClaimConsent(ctx, exchangeLease, c.ID)
	switch {
	case store.NoRows(err):
		return flow.Step{Wait: time.Second}, nil
	case err != nil:
		return flow.Step{}, err
	case tries > maxExchanges:
		return flow.Step{}, fault.New(fault.Conflict, "signin.interrupted")
	}
	// The code is spent from here on, so a worker that is stopping still stores what it gets.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lifetime)
	defer cancel()
	issued, err := s.askForToken(ctx, c)
	if failure, ok := errors.AsType[*oauth.Error](err); ok && failure.Passing() && tries < maxExchanges {
		return flow.Step{Wait: exchangeBackoff}, s.db.ReleaseConsent(ctx, c.ID)
	} else if err != nil {
		return flow.Step{}, err
	}
	secret := &token.Secret{Provider: c.Provider, Client: c.Client, Token: issued, Unattended: c.Unattended}
	for {
		err = s.db.Transact(ctx, func(tx *store.Tx) error { return s.land(ctx, tx, c, secret) })
		if !store.Unreachable(err) || ctx.Err() != nil {
			break
		}
		time.Sleep(pollEvery)
	}
	if _, refused := errors.AsType[*fault.Error](err); refused {
		err = cmp.Or(s.db.Transact(ctx, func(tx *store.Tx) error {
			return s.grants.QueueRevocation(ctx, tx, c.OrganizationID, c.ConnectionID, secret)
		}), err)
	}
	return flow.Step{}, err
}

func (s *Service) askForToken(ctx context.Context, c *consent) (oauth.Token, error) {
	ctx, cancel := context.WithTimeout(ctx, exchangeTimeout)
	defer cancel()
	if c.Unattended {
		return s.protocol.ClientCredentials(ctx, c.Provider, c.Client, c.Settings.Protocol(), c.Scopes)
	}
	return s.protocol.Exchange(ctx, c.Provider, c.Client, c.Settings.Protocol(), c.Scopes, c.Code, c.Verifier)
}

// land stores the grant, if all that the sign-in began with still holds. It locks in the order in which the changes
// that it races with do: the client, the connection, the sign-in, the grant.
func (s *Service) land(ctx context.Context, tx *store.Tx, c *consent, secret *token.Secret) error {
	if c.StoredClient != nil {
		client, err := tx.LockOAuthClient(ctx, c.OrganizationID, c.CatalogKey)
		if store.NoRows(err) || (err == nil && client.ID != *c.StoredClient) {
			return fault.New(fault.Conflict, "signin.client_replaced")
		} else if err != nil {
			return err
		}
	}
	if _, err := tx.LockConnection(ctx, c.ConnectionID); err != nil {
		return store.OrMissing(err, "connection")
	}
	starter, err := identity.Authority(ctx, tx.Queries, c.StarterKind, c.StarterID, c.OrganizationID)
	if err != nil {
		return err
	}
	operation := connection.On(c.side(), Start)
	if !operation.Allows(starter) {
		return op.Lacks(operation.Needs...)
	}
	row, err := c.side().Find(ctx, tx.Queries, starter, c.ConnectionID)
	if err != nil {
		return err
	}
	serverURL, err := s.connections.URL(row)
	if err != nil {
		return err
	}
	if serverURL != c.ServerURL {
		return fault.New(fault.Conflict, "signin.url_changed")
	}
	if moved, err := s.move(ctx, tx, c, Checking, fault.Field{}); !moved {
		return cmp.Or[error](err, fault.New(fault.Conflict, "signin.ended"))
	}
	if err := s.connections.StoreSignIn(ctx, tx, row, connection.GrantedSignIn{
		Secret: secret, Settings: c.Settings, Organization: c.OrganizationID, Member: c.UserID, StoredClient: c.StoredClient,
	}); err != nil {
		return err
	}
	starter.Address = c.Address
	return op.Record(ctx, tx, starter, "authorize_connection", row.ID, connection.Describe(row))
}
