// Package budget reports what models cost, and sets the budgets that package reservation enforces. Money is stored in
// billionths of a US dollar, and days and months are those of UTC.
package budget

import (
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
)

// Service reports spend and sets budgets.
type Service struct {
	db     *store.DB
	agents *agent.Service
}

// New returns the service.
func New(database *store.DB, agents *agent.Service) *Service {
	return &Service{db: database, agents: agents}
}

// Register adds the operations on spend and budgets.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, Get, s.get)
	op.Handle(p, GetBudget, s.getBudget)
	op.Handle(p, SetBudget, s.setBudget)
	op.Handle(p, GetAgentBudget, s.getAgentBudget)
	op.Handle(p, SetAgentBudget, s.setAgentBudget)
}

const billion = 1e9

// Usage is what some requests to models took.
type Usage struct {
	InputTokens  int64   `json:"input_tokens"`
	OutputTokens int64   `json:"output_tokens"`
	Cost         float64 `json:"cost" doc:"US dollars, at the prices that the models had then."`
}

// UsageOf shows stored figures.
func UsageOf(input, output, cost int64) Usage { return Usage{input, output, float64(cost) / billion} }
