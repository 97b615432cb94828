// Package mirror copies an MCP registry's servers into the catalog, from the registry's API or from a file. It keeps
// each server's latest version, if that version is active and has a remote on HTTPS.
//
// Read sync.go first, and then steps.go, which has the steps of the RegistrySync workflow. record.go reads one record,
// changes.go gathers a page of them, and apply.go stores the page.
package mirror

import (
	"context"
	"log/slog"
	"net/http"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/notify"
)

// Official is the origin of the registry that the MCP project runs.
const Official = "https://registry.modelcontextprotocol.io"

// Service keeps the mirror.
type Service struct {
	db     *store.DB
	client *http.Client
	// origin is empty unless the operator has named a registry.
	origin string
	// notices is nil in a command, which tells its user of a failure itself.
	notices *notify.Service
	log     *slog.Logger
}

// New returns the service, which contacts a registry only when it is asked to.
func New(database *store.DB, client *http.Client, origin string, notices *notify.Service, log *slog.Logger) *Service {
	return &Service{db: database, client: client, origin: origin, notices: notices, log: log}
}

// register adds the operations on the mirror.
func (s *Service) register(p *op.Pipeline) {
	op.Handle(p, Start, s.start)
	op.Handle(p, GetLatest, s.getLatest)
}

func (s *Service) deleteOldSyncs(ctx context.Context) error { return s.db.DeleteOldSyncs(ctx) }
