// Package token keeps what OAuth providers have granted: it seals the tokens, refreshes each version of them once
// however many callers and processes ask, and revokes them when their connection ends.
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
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// closePatience is how long a stopping process still offers a new token to a Postgres that is away.
const closePatience = 10 * time.Second

// Service stores and renews grants.
type Service struct {
	db       *store.DB
	vault    *vault.Vault
	protocol *oauth.Protocol
	log      *slog.Logger
	events   *event.Bus

	flights singleflight.Group
	// awaitingProvider holds each target whose refresh now waits for the provider's answer, here or in another process.
	awaitingProvider sync.Map
	// life ends the tries at storing a token.
	life context.Context
	end  context.CancelFunc
	// refreshing is held for reading from before a refresh token is spent until its successor is stored.
	refreshing sync.RWMutex
}

// New returns the service, which must be closed.
func New(database *store.DB, events *event.Bus, secrets *vault.Vault, protocol *oauth.Protocol, log *slog.Logger) *Service {
	s := &Service{db: database, events: events, vault: secrets, protocol: protocol, log: log}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// GrantRefused is published in the transaction that ends a grant because its provider refused to renew it. The
// connection is locked.
type GrantRefused struct {
	ConnectionID uuid.UUID
	Reason       i18n.Message
}

// Close waits for the refreshes under way, since stopping in the middle of one could cost a sign-in.
func (s *Service) Close() {
	defer s.end()
	defer time.AfterFunc(closePatience, s.end).Stop()
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
}

// Secret is what is sealed. Its JSON is a stored format.
type Secret struct {
	Provider *oauth.Provider `json:"provider"`
	Client   oauth.Client    `json:"client"`
	Token    oauth.Token     `json:"token"`
	// Unattended grants are renewed with the client's own credentials, and no person signs in.
	Unattended bool `json:"unattended"`
}

func (g *Secret) renewable() bool { return g.Unattended || g.Token.Refresh != "" }

// OAuthSettings are a connection's allowances for its provider. Their JSON is a stored format.
type OAuthSettings struct {
	Scopes         []string `json:"scopes" required:"false" maxItems:"200" doc:"Ask for these in place of those that the server names."`
	OmitResource   bool     `json:"omit_resource" required:"false" doc:"For a provider that refuses the resource parameter."`
	ScopeOnRefresh bool     `json:"scope_on_refresh" required:"false" doc:"For a provider that needs the scopes again with each refresh."`
}

// Protocol is the part that changes requests to the provider.
func (o OAuthSettings) Protocol() oauth.Settings {
	return oauth.Settings{OmitResource: o.OmitResource, ScopeOnRefresh: o.ScopeOnRefresh}
}

// Owner is whom a connection's secrets are sealed to: its member if it is personal, or else its organization.
func Owner(organization uuid.UUID, member *uuid.UUID) vault.Owner {
	if member != nil {
		return vault.Member(*member)
	}
	return vault.Organization(organization)
}

func place(owner vault.Owner, connection uuid.UUID) vault.Place {
	return vault.Place{Owner: owner, Row: connection, Field: "grants.secret"}
}

func (s *Service) seal(at vault.Place, secret *Secret) ([]byte, error) {
	plain, err := rawjson.Marshal(secret)
	return s.vault.Seal(at, plain), err
}

func (s *Service) open(at vault.Place, sealed []byte) (*Secret, error) {
	plain, err := s.vault.Open(at, sealed)
	if err != nil {
		return nil, fmt.Errorf("open %s of %s: %w", at.Field, at.Row, err)
	}
	var secret Secret
	return &secret, rawjson.Unmarshal(plain, &secret)
}

// Save makes a sign-in the connection's grant, in place of any other. The old token is not revoked: at some providers
// that would end the new one too.
func (s *Service) Save(ctx context.Context, tx *store.Tx, connection *db.Connection, secret *Secret, by uuid.UUID, storedClient *uuid.UUID) error {
	sealed, err := s.seal(place(Owner(connection.OrganizationID, connection.OwnerID), connection.ID), secret)
	if err != nil {
		return err
	}
	if _, err := tx.DeleteGrant(ctx, connection.ID); err != nil {
		return err
	}
	renewAt, useUntil := schedule(secret, time.Now())
	return tx.CreateGrant(ctx, db.CreateGrantParams{
		ConnectionID: connection.ID, ID: store.NewID(), Secret: sealed, Scopes: append([]string{}, secret.Token.Scopes...),
		OauthClientID: storedClient, AuthorizedBy: by, RenewAt: renewAt, UseUntil: useUntil,
	})
}

// schedule says when a new token should be renewed, and until when it is worth sending.
func schedule(secret *Secret, now time.Time) (renewAt, useUntil *time.Time) {
	if !secret.renewable() {
		return nil, nil
	}
	if expiry := secret.Token.ExpiresAt; !expiry.IsZero() {
		life := expiry.Sub(now)
		renewAt, useUntil = new(now.Add(life-life/5)), new(expiry.Add(-min(life/10, 10*time.Second)))
	}
	// A refresh token that lapses first must be used in time, whatever the access token's life.
	if lapse := secret.Token.RefreshExpiresAt; !lapse.IsZero() {
		if halfway := now.Add(max(lapse.Sub(now)/2, time.Minute)); renewAt == nil || halfway.Before(*renewAt) {
			renewAt = &halfway
		}
	}
	return renewAt, useUntil
}
