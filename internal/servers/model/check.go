package model

import (
	"context"
	"errors"
	"time"

	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/model/reservation"
)

const (
	testTimeout = time.Minute
	// testBudgetWait is how long a model's test waits for other requests to free a budget.
	testBudgetWait = 10 * time.Second
)

func (s *Service) test(ctx context.Context, r *op.Request, in op.ByID) (ModelTest, error) {
	var row db.Model
	err := r.Commit(ctx, func(tx *store.Tx) error {
		var err error
		row, err = tx.Model(ctx, r.Actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "model")
		}
		r.About(in.ID, "%s", row.Name)
		return nil
	})
	if err != nil {
		return ModelTest{}, err
	}

	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	reply, err := s.sendTestRequest(ctx, row)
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

// sendTestRequest makes one small request, which counts against the organization's monthly budget. The reply of an
// embedding model is empty.
func (s *Service) sendTestRequest(ctx context.Context, row db.Model) (Reply, error) {
	payer := reservation.Payer{Organization: row.OrganizationID, Wait: testBudgetWait}
	if row.Kind == Embedding {
		_, err := s.Embed(ctx, payer, row.ID, []string{"OK"})
		return Reply{}, err
	}
	return s.Ask(ctx, payer, row.ID, llm.Request{Messages: []llm.Message{{Prompt: "Answer with the word OK."}}})
}
