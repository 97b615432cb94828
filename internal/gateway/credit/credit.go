// Package credit keeps each organization's ledger of credits, and the monthly caps of its members and agents.
//
// Read hold.go first. Credits are reserved before a call or a search begins, and are spent or released when it ends.
// For a call, Postgres does the second step by itself, in the statement that ends the call.
package credit

import (
	"time"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// Service has the operations on credits.
type Service struct{ db *store.DB }

// New returns the service.
func New(database *store.DB) *Service { return &Service{db: database} }

// Register adds the operations.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, GetBalance, s.getBalance)
	op.Handle(p, Grant, s.grant)
	op.Handle(p, ListEntries, s.listEntries)
	op.Handle(p, ListCaps, s.listCaps)
	op.Handle(p, CapMember, s.capMember)
	op.Handle(p, CapAgent, s.capAgent)
}

// thisMonth is the start of the current month in UTC, which is the period that a cap covers.
func thisMonth() time.Time {
	year, month, _ := time.Now().UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
