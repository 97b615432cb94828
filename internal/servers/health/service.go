// Package health knows which of an organization's connections work. It checks them all on a schedule, which is called
// a sweep. It turns failed probes, from a sweep or from anywhere else, into outages with one alert each, and it keeps
// the history.
//
// Read outage.go first, for what a probe's result leads to. Then read sweep.go for the schedule, and history.go for
// what the API shows.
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

// Service watches the health of servers.
type Service struct {
	db          *store.DB
	connections *connection.Service
	notices     *notify.Service
	log         *slog.Logger
	// suspected holds the ids of the connections that this process is checking because a call failed.
	suspected sync.Map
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
