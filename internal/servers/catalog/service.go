// Package catalog lists the services that people can connect by name: what an organization adds, a curated list and a
// registry's mirror, with the OAuth client that an organization keeps for each. It contacts none of them.
package catalog

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/core/event"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
)

// Service holds the operations on the catalog.
type Service struct {
	db          *store.DB
	secrets     *vault.Vault
	guard       *egress.Guard
	redirectURL string
	events      *event.Bus
}

// New returns a service that tells administrators to register redirectURL with their OAuth clients.
func New(database *store.DB, events *event.Bus, secrets *vault.Vault, guard *egress.Guard, redirectURL string) *Service {
	return &Service{db: database, events: events, secrets: secrets, guard: guard, redirectURL: redirectURL}
}

// Register adds the operations to the pipeline.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, Search, s.search)
	op.Handle(p, GetEntry, s.getEntry)

	op.Handle(p, AddService, s.addService)
	op.Handle(p, UpdateService, s.updateService)
	op.Handle(p, DeleteService, s.deleteService)

	op.Handle(p, SaveClient, s.saveClient)
	op.Handle(p, DeleteClient, s.deleteClient)
}

// commitLocked is r.Commit, one at a time in each organization, so that no client is saved for a URL or a service
// that is on its way out.
func commitLocked(ctx context.Context, r *op.Request, change func(tx *store.Tx) error) error {
	return r.Commit(ctx, func(tx *store.Tx) error {
		if err := Lock(ctx, tx, r.Actor.OrganizationID); err != nil {
			return err
		}
		return change(tx)
	})
}

// Lock makes a transaction wait for every change to an organization's catalog.
func Lock(ctx context.Context, tx *store.Tx, organization uuid.UUID) error {
	return tx.Lock(ctx, "catalog/"+organization.String())
}
