// Package token keeps what OAuth providers have granted. It seals the tokens, refreshes them, and revokes them when
// their connection ends.
//
// A provider may accept a refresh token only once, and may end the grant if it sees that token again. So each version
// of a grant is refreshed once, however many callers and processes ask. Read grant.go first, for how a call gets a
// token. Then read refresh.go, for who gets to refresh, and rotate.go, for the refresh itself.
package token

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/singleflight"

	"sluice/internal/client/oauth"
	"sluice/internal/core/event"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// closeTimeout is how long a stopping process goes on trying to store a new token while Postgres is down.
const closeTimeout = 10 * time.Second

// Service stores and renews grants.
type Service struct {
	db       *store.DB
	vault    *vault.Vault
	protocol *oauth.Protocol
	log      *slog.Logger
	events   *event.Bus

	// refreshes lets the callers in this process share one refresh of each grantVersion.
	refreshes singleflight.Group
	// awaitingProvider holds each grantVersion whose refresh is waiting for the provider, here or in another process.
	awaitingProvider sync.Map
	// refreshing is held for reading from before a refresh token is spent until its successor is stored.
	refreshing sync.RWMutex
	// storing is cancelled, by stopStoring, when the retries at storing a new token must end.
	storing     context.Context
	stopStoring context.CancelFunc
}

// New returns the service, which must be closed.
func New(
	database *store.DB, events *event.Bus, secrets *vault.Vault, protocol *oauth.Protocol, log *slog.Logger,
) *Service {
	s := &Service{db: database, events: events, vault: secrets, protocol: protocol, log: log}
	s.storing, s.stopStoring = context.WithCancel(context.Background())
	return s
}

// Close waits for the refreshes under way, since stopping in the middle of a refresh could cost a sign-in.
func (s *Service) Close() {
	defer s.stopStoring()
	timeout := time.AfterFunc(closeTimeout, s.stopStoring)
	defer timeout.Stop()

	// The write lock is granted only when no refresh holds the read lock.
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
}

// GrantRefused is published in the transaction that ends a grant because its provider refused to renew it. The
// connection is locked.
type GrantRefused struct {
	ConnectionID uuid.UUID
	Reason       i18n.Message
}

// Save makes a sign-in the connection's grant, in place of any earlier grant. The old token is not revoked, because at
// some providers that would end the new token too.
func (s *Service) Save(
	ctx context.Context,
	tx *store.Tx,
	connection *db.Connection,
	secret *Secret,
	authorizedBy uuid.UUID,
	storedClient *uuid.UUID,
) error {
	sealed, err := s.seal(grantPlace(connection.OrganizationID, connection.OwnerID, connection.ID), secret)
	if err != nil {
		return err
	}
	if _, err := tx.DeleteGrant(ctx, connection.ID); err != nil {
		return fmt.Errorf("delete the earlier grant: %w", err)
	}
	renewAt, useUntil := schedule(secret, time.Now())
	err = tx.CreateGrant(ctx, db.CreateGrantParams{
		ConnectionID:  connection.ID,
		ID:            store.NewID(),
		Secret:        sealed,
		Scopes:        append([]string{}, secret.Token.Scopes...),
		OauthClientID: storedClient,
		AuthorizedBy:  authorizedBy,
		RenewAt:       renewAt,
		UseUntil:      useUntil,
	})
	if err != nil {
		return fmt.Errorf("store the grant: %w", err)
	}
	return nil
}
