// Package mirror copies an MCP registry's servers into the catalog, from the registry's API or from a file. It keeps
// each server's latest version, if that version is active and has a remote on HTTPS.
//
// Read sync.go first, and then advance.go, which takes a sync through the registry's pages. record.go reads one record,
// changes.go gathers a page of them, and apply.go stores the page.
package mirror

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// Official is the origin of the registry that the MCP project runs.
const Official = "https://registry.modelcontextprotocol.io"

// Service keeps the mirror.
type Service struct {
	db     *store.DB
	client *http.Client
	// origin is empty unless the operator has named a registry.
	origin string
	log    *slog.Logger
}

// New returns the service, which contacts a registry only when it is asked to.
func New(database *store.DB, client *http.Client, origin string, log *slog.Logger) *Service {
	return &Service{db: database, client: client, origin: origin, log: log}
}

// register adds the operations on the mirror.
func (s *Service) register(p *op.Pipeline) {
	op.Handle(p, Start, s.start)
	op.Handle(p, GetLatest, s.getLatest)
}

// cleanUp wakes the workflow of a sync that has stopped moving, and deletes old syncs.
func (s *Service) cleanUp(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueSyncs(ctx)
		if err != nil {
			return fmt.Errorf("list the overdue syncs: %w", err)
		}
		if err := tx.WakeAll(ctx, flow.RegistrySync, overdue...); err != nil {
			return err
		}
		return tx.DeleteOldSyncs(ctx)
	})
}
