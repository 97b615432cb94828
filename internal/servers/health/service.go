// Package health knows which of an organization's connections work. It sweeps them on a schedule, turns failed probes
// from anywhere into outages with one alert each, and keeps the history.
package health

import (
	"context"
	"log/slog"
	"sync"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// Service watches servers.
type Service struct {
	db          *store.DB
	connections *connection.Service
	notices     *notify.Service
	log         *slog.Logger
	// doubted holds the connections that this process is examining because a call failed.
	doubted sync.Map
}

// New returns the service.
func New(database *store.DB, connections *connection.Service, notices *notify.Service, log *slog.Logger) *Service {
	return &Service{db: database, connections: connections, notices: notices, log: log}
}

// Register adds the operations on health.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, List, s.list)
	op.Handle(p, Get, s.get)
	op.Handle(p, ListOutages, s.listOutages)
}

// CleanUp deletes the hours that no chart shows any more. Outages are kept.
func (s *Service) CleanUp(ctx context.Context) error {
	return s.db.DeleteOldHealthHours(ctx, longestWindow)
}
