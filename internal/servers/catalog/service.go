// Package catalog lists the services that people can connect by name. Its entries come from a curated list, from the
// mirror of a registry, and from each organization itself. It also keeps the OAuth client that an organization has
// registered for a service. It never contacts a service.
//
// Read entry.go first, and then search.go. Package mirror fills the catalog from a registry, and package check finds
// out which entries work.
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

// UpkeepPath is the console's page of the latest sync and the latest check.
const UpkeepPath = "/mcp-servers/upkeep"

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

// register adds the operations to the pipeline.
func (s *Service) register(p *op.Pipeline) {
	op.Handle(p, Search, s.search)
	op.Handle(p, GetEntry, s.getEntry)

	op.Handle(p, AddService, s.addService)
	op.Handle(p, UpdateService, s.updateService)
	op.Handle(p, DeleteService, s.deleteService)

	op.Handle(p, SaveClient, s.saveClient)
	op.Handle(p, DeleteClient, s.deleteClient)
}

// commitLocked is r.Commit under the lock of the organization's catalog. The lock keeps a client from being saved for a
// service that is being deleted, or for a URL that is being changed.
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
