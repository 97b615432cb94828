// Package model keeps an organization's language models: where each is served, its key, and what its tokens cost.
//
// Read model.go first, for what the API shows. Then read request.go, which sends a request to a model within the
// budgets that package reservation enforces.
package model

import (
	"sluice/internal/client/egress"
	"sluice/internal/client/llm"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
)

// Service manages models, and sends requests to them.
type Service struct {
	db     *store.DB
	vault  *vault.Vault
	guard  *egress.Guard
	client *llm.Client
}

// New returns the service.
func New(database *store.DB, secrets *vault.Vault, guard *egress.Guard) *Service {
	return &Service{db: database, vault: secrets, guard: guard, client: llm.New(guard.Client(egress.General))}
}

// Register adds the operations on models.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, List, s.list)
	op.Handle(p, ListEmbedding, s.listEmbedding)
	op.Handle(p, Get, s.get)
	op.Handle(p, Create, s.create)
	op.Handle(p, Update, s.update)
	op.Handle(p, Delete, s.delete)
	op.Handle(p, Test, s.test)
}
