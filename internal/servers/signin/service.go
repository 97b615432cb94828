// Package signin signs connections in to their servers. A sign-in is a row that the Consent workflow carries from
// discovery, past the person's visit to the provider, to a stored grant and a first check of the server.
package signin

import (
	"context"

	"sluice/internal/client/egress"
	"sluice/internal/client/oauth"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/token"
)

// Config holds what the service needs.
type Config struct {
	DB          *store.DB
	Vault       *vault.Vault
	Guard       *egress.Guard
	Protocol    *oauth.Protocol
	Connections *connection.Service
	Grants      *token.Service
	Catalog     *catalog.Service
}

// Service starts, advances and finishes sign-ins.
type Service struct {
	db          *store.DB
	vault       *vault.Vault
	guard       *egress.Guard
	protocol    *oauth.Protocol
	connections *connection.Service
	grants      *token.Service
	catalog     *catalog.Service
}

// New returns the service.
func New(cfg Config) *Service {
	return &Service{
		db: cfg.DB, vault: cfg.Vault, guard: cfg.Guard, protocol: cfg.Protocol, connections: cfg.Connections,
		grants: cfg.Grants, catalog: cfg.Catalog,
	}
}

// Register adds the operations on sign-ins.
func (s *Service) Register(p *op.Pipeline) {
	connection.HandleBoth(p, Start, s.start)
	op.Handle(p, Finish, s.finish)
	op.Handle(p, Get, s.get)
	op.Handle(p, Probe, s.probe)
}

// CleanUp wakes the workflow of any sign-in that should have ended, which starts it again if it was lost, and deletes
// those that ended a day ago.
func (s *Service) CleanUp(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueConsents(ctx)
		if err != nil {
			return err
		}
		if err := tx.WakeAll(ctx, flow.Consent, overdue...); err != nil {
			return err
		}
		return tx.DeleteOldConsents(ctx)
	})
}
