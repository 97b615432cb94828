// Package token keeps what OAuth providers have granted. It seals the tokens, refreshes them, and revokes them when
// their connection ends.
//
// A provider may accept a refresh token only once, and may end the grant if it sees that token again. So each version
// of a grant is refreshed once, however many callers and processes ask. Read grant.go first, for how a call gets a
// token. Then read refresh.go, for who gets to refresh, and rotate.go, for the refresh itself. The steps
// of the Refresh workflow are in schedule.go, and those of Revoke in revoke.go.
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
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/share"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/org/notify"
)

const (
	// closeTimeout is how long a stopping process goes on trying to store a new token while Postgres is down.
	closeTimeout = 10 * time.Second
	// slotsPerOrganization is how many of one organization's tokens a process refreshes or revokes for workflows at once.
	slotsPerOrganization = 16
)

// Config holds what the service needs.
type Config struct {
	DB       *store.DB
	Events   *event.Bus
	Vault    *vault.Vault
	Protocol *oauth.Protocol
	Notices  *notify.Service
	Log      *slog.Logger
}

// Service stores and renews grants.
type Service struct {
	db       *store.DB
	vault    *vault.Vault
	protocol *oauth.Protocol
	log      *slog.Logger
	events   *event.Bus
	notices  *notify.Service
	// slots limits the steps of workflows that this process has in progress, by organization.
	slots *share.Limit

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
func New(cfg Config) *Service {
	s := &Service{
		db:       cfg.DB,
		vault:    cfg.Vault,
		protocol: cfg.Protocol,
		log:      cfg.Log,
		events:   cfg.Events,
		notices:  cfg.Notices,
		slots:    share.New(slotsPerOrganization),
	}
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
	if renewAt == nil {
		return nil
	}
	return tx.Signal(ctx, flow.Refresh, flow.Changed, connection.ID)
}
