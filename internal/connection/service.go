// Package connection keeps an organization's remote MCP servers: their addresses, their sealed credentials, and what
// each offered when it was last checked.
package connection

import (
	"log/slog"

	"sluice/internal/egress"
	"sluice/internal/op"
	"sluice/internal/store"
	"sluice/internal/upstream"
	"sluice/internal/vault"
)

// Service manages connections, and is the only way to a server.
type Service struct {
	db      *store.DB
	vault   *vault.Vault
	guard   *egress.Guard
	servers *upstream.Pool
	log     *slog.Logger
	probes  probes
}

// New returns the service.
func New(db *store.DB, secrets *vault.Vault, guard *egress.Guard, servers *upstream.Pool, log *slog.Logger) *Service {
	return &Service{db: db, vault: secrets, guard: guard, servers: servers, log: log}
}

var manages = []op.Permission{op.MCPManage}

// Register adds the operations on connections.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, List, s.list)
	op.Handle(p, Create, s.create)
	op.Handle(p, Get, s.get)
	op.Handle(p, Update, s.update)
	op.Handle(p, Delete, s.delete)
	op.Handle(p, Test, s.test)
}
