package model

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/model/reservation"
)

// testBudgetWait is how long a model's test waits for other requests to settle.
const testBudgetWait = 10 * time.Second

// Reply is a turn with its cost, in billionths of a dollar.
type Reply struct {
	llm.Reply
	Cost int64
	// CutOffBy is the budget at whose end the turn was cut off, if any.
	CutOffBy *reservation.Budget
	// Unsettled is why the cost could not be recorded, if it could not. The request's whole reservation counts then.
	Unsettled error
}

// Ask is [llm.Client.Ask] for one of an organization's models, within the payer's budgets. It refuses a model that is
// gone, or whose key is unreadable, and passes on the errors of [reservation.Reserve].
func (s *Service) Ask(ctx context.Context, payer reservation.Payer, id uuid.UUID, r llm.Request) (Reply, error) {
	row, err := s.db.Model(ctx, payer.Organization, id)
	if store.NoRows(err) {
		return Reply{}, fault.New(fault.Conflict, "model.deleted")
	} else if err != nil {
		return Reply{}, err
	}
	m, err := s.open(row)
	if err != nil {
		return Reply{}, err
	}
	reserved, err := reservation.Reserve(ctx, s.db, payer, quoteOf(row, llm.MaxUsage(m, r)))
	if err != nil {
		return Reply{}, err
	}
	defer reserved.Close()

	r.OutputLimit = reserved.OutputLimit
	turn, failure := s.client.Ask(ctx, m, r)
	reply := Reply{Reply: turn}
	reply.Cost, reply.Unsettled = settle(ctx, reserved, row, turn.Usage)
	// A turn that stopped far short of the budget's limit met another: the context's, or the provider's own.
	if turn.Stop == llm.CutOff && 2*turn.Usage.Output > reserved.OutputLimit {
		reply.CutOffBy = reserved.LoweredBy
	}
	return reply, redact(failure, m)
}

// CheckBudgets refuses a prompt whose first turn the payer's budgets could not cover, even with nothing added to it.
func CheckBudgets(ctx context.Context, q *db.Queries, payer reservation.Payer, id uuid.UUID, prompt string) error {
	row, err := q.Model(ctx, payer.Organization, id)
	if store.NoRows(err) {
		// The first turn will say that the model is gone.
		return reservation.Check(ctx, q, payer, reservation.Quote{})
	} else if err != nil {
		return err
	}
	m := llm.Model{Provider: llm.Provider(row.Provider), Name: row.Model, MaxOutputTokens: int64(row.MaxOutputTokens)}
	most := llm.MaxUsage(m, llm.Request{Messages: []llm.Message{{Prompt: prompt}}})
	return reservation.Check(ctx, q, payer, quoteOf(row, most))
}

// probe makes the request of a model's test, which counts against the organization's monthly budget.
func (s *Service) probe(ctx context.Context, row db.Model) (ModelTest, error) {
	payer := reservation.Payer{Organization: row.OrganizationID, Wait: testBudgetWait}
	var reply Reply
	var err error
	if row.Kind == Embedding {
		_, err = s.Embed(ctx, payer, row.ID, []string{"OK"})
	} else {
		reply, err = s.Ask(ctx, payer, row.ID, llm.Request{Messages: []llm.Message{{Prompt: "Answer with the word OK."}}})
	}

	_, modelFailed := errors.AsType[*llm.Error](err)
	switch {
	case modelFailed, fault.Is(err, fault.BudgetExceeded):
		return ModelTest{Error: i18n.FromError(err)}, reply.Unsettled
	case errors.Is(err, reservation.ErrBusy):
		return ModelTest{Error: reservation.BusyReason}, nil
	case err != nil:
		return ModelTest{}, err
	}
	return ModelTest{OK: true}, reply.Unsettled
}

func pricesOf(row db.Model) reservation.Prices {
	return reservation.Prices{Input: row.InputPrice, Output: row.OutputPrice}
}

func quoteOf(row db.Model, most llm.Usage) reservation.Quote {
	return reservation.Quote{Prices: pricesOf(row), InputTokens: most.Input, OutputTokens: most.Output}
}

// settle records what a request took, whatever came of it, and returns its cost.
func settle(ctx context.Context, reserved *reservation.Reservation, row db.Model, usage llm.Usage) (int64, error) {
	charge := reservation.Charge{InputTokens: usage.Input, OutputTokens: usage.Output, Cost: pricesOf(row).Cost(usage.Input, usage.Output)}
	if err := reserved.Settle(ctx, charge); err != nil {
		return charge.Cost, fmt.Errorf("recording the cost of a request: %w", err)
	}
	return charge.Cost, nil
}
