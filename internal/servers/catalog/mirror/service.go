// Package mirror mirrors an MCP registry into the catalog, from its API or from a file. It keeps each name's latest
// version, if that is active and has a remote on HTTPS.
package mirror

import (
	"context"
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

// Register adds the operations on the mirror.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, Start, s.start)
	op.Handle(p, GetLatest, func(ctx context.Context, _ *op.Request, _ op.Nothing) (Sync, error) { return s.Latest(ctx) })
}

// Tidy takes over a sync that has stopped moving, and forgets old ones.
func (s *Service) Tidy(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueSyncs(ctx)
		if err != nil {
			return err
		}
		if err := tx.WakeAll(ctx, flow.RegistrySync, overdue...); err != nil {
			return err
		}
		return tx.DeleteOldSyncs(ctx)
	})
}
