// Package oauthserver is Sluice's OAuth 2.1 authorization server, without its HTTP: the MCP clients that sign in, what they
// ask for, and the grants and tokens that people give them. Package identity says what a token may do.
package oauthserver

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
)

const (
	unusedClientLifetime = 24 * time.Hour
	// requestLifetime leaves time to sign in, and to connect an account or two on the way.
	requestLifetime = 30 * time.Minute
	codeLifetime    = 2 * time.Minute
	accessLifetime  = time.Hour
	grantLifetime   = 30 * 24 * time.Hour
)

// Config holds what the service stands on.
type Config struct {
	DB     *store.DB
	Agents *agent.Service
	// Client fetches metadata documents, and must be the address guard's.
	Client    *http.Client
	PublicURL *url.URL
	// RefreshGrace is how long after its first use a refresh token may be used again.
	RefreshGrace time.Duration
	// OmitIssuer leaves iss out of redirects, for clients that fail on it.
	OmitIssuer bool
	Log        *slog.Logger
}

// Service is the authorization server.
type Service struct{ Config }

// New returns the service.
func New(cfg Config) *Service { return &Service{cfg} }

// Register adds the operations that people use. The protocol's own requests are methods, since RFCs fix their form.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, GetConsent, s.getConsent)
	op.Handle(p, AnswerConsent, s.answerConsent)
	op.Handle(p, ListGrants, s.listGrants)
	op.Handle(p, Disconnect, s.disconnect)
}

// CleanUp deletes the clients, requests and grants that have expired. None of them counts once it has.
func (s *Service) CleanUp(ctx context.Context) error {
	return errors.Join(s.DB.DeleteExpiredMCPClients(ctx), s.DB.DeleteExpiredClientRequests(ctx), s.DB.Transact(ctx, func(tx *store.Tx) error {
		ended, err := tx.DeleteExpiredClientGrants(ctx)
		if ended > 0 {
			// Or their tokens would stay in the caches of a deployment where nothing else changes.
			tx.ChangesAuthority()
		}
		return err
	}))
}
