// Package consent signs connections in to their servers. A sign-in is a row that the Consent workflow carries from
// discovery, past the person's visit to the provider, to a stored grant and a first check of the server.
package consent

import (
	"context"

	"sluice/internal/catalog"
	"sluice/internal/connection"
	"sluice/internal/egress"
	"sluice/internal/flow"
	"sluice/internal/grant"
	"sluice/internal/oauthclient"
	"sluice/internal/op"
	"sluice/internal/store"
	"sluice/internal/vault"
)

// Config holds what the service needs.
type Config struct {
	DB          *store.DB
	Vault       *vault.Vault
	Guard       *egress.Guard
	Protocol    *oauthclient.Protocol
	Connections *connection.Service
	Grants      *grant.Service
	Catalog     *catalog.Service
}

// Service starts, advances and finishes sign-ins.
type Service struct {
	db          *store.DB
	vault       *vault.Vault
	guard       *egress.Guard
	protocol    *oauthclient.Protocol
	connections *connection.Service
	grants      *grant.Service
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

// Tidy wakes the workflow of any sign-in that should have ended, which starts it again if it was lost, and deletes
// those that ended a day ago.
func (s *Service) Tidy(ctx context.Context) error {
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
