// Package connection keeps accounts at remote MCP servers: their URLs, their sealed credentials, and what each server
// offered when it was last checked. An account belongs to an organization or to one person, which is called its side.
//
// A stored connection has two forms. A [Connection] is what the API shows, without secrets. An [Account] is what a
// call uses, with its credential opened. Read connection.go and account.go first, then send.go for how a request
// reaches a server, and probe.go for how a server is checked.
package connection

import (
	"log/slog"

	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
	"sluice/internal/core/event"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
	"sluice/internal/org/notify"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/token"
)

// Config holds what the service needs.
type Config struct {
	DB        *store.DB
	Events    *event.Bus
	Vault     *vault.Vault
	Guard     *egress.Guard
	Servers   *mcp.Pool
	Grants    *token.Service
	Catalog   *catalog.Service
	Notices   *notify.Service
	PublicURL string
	Log       *slog.Logger
}

// Service manages connections, and sends every request that uses a connection.
type Service struct {
	db        *store.DB
	vault     *vault.Vault
	guard     *egress.Guard
	servers   *mcp.Pool
	grants    *token.Service
	catalog   *catalog.Service
	notices   *notify.Service
	events    *event.Bus
	publicURL string
	log       *slog.Logger
	probes    probeTracker
	streams   noticeStreams
}

// New returns the service.
func New(cfg Config) *Service {
	return &Service{
		db:        cfg.DB,
		events:    cfg.Events,
		vault:     cfg.Vault,
		guard:     cfg.Guard,
		servers:   cfg.Servers,
		grants:    cfg.Grants,
		catalog:   cfg.Catalog,
		notices:   cfg.Notices,
		publicURL: cfg.PublicURL,
		log:       cfg.Log,
		streams:   noticeStreams{byAccount: map[string]*noticeStream{}},
	}
}

var managePermissions = []op.Permission{op.MCPManage}

// Register adds the operations on connections.
func (s *Service) Register(p *op.Pipeline) {
	HandleBoth(p, List, s.list)
	HandleBoth(p, Create, s.create)
	HandleBoth(p, Get, s.get)
	HandleBoth(p, Update, s.update)
	HandleBoth(p, Delete, s.delete)
	HandleBoth(p, Test, s.test)
	HandleBoth(p, ListChanges, s.listChanges)
	HandleBoth(p, AcceptChanges, s.acceptChanges)
	op.Handle(p, FindByURL, s.findByURL)
	op.Handle(p, GetSharing, s.getSharing)
	op.Handle(p, Share, s.share)
}
