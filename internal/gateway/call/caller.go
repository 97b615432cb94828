package call

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// hasRetryLimit reports whether the call's [Request.RetryFor] applies. A call that a person approved is worth every try.
func hasRetryLimit(row *db.Call) bool { return row.RetryFor > 0 && !wasHeld(row) }

// HeldFor lists a caller's calls that wait for approval.
func (s *Service) HeldFor(ctx context.Context, callerID uuid.UUID) ([]Call, error) {
	rows, err := s.db.HeldCallsOf(ctx, callerID)
	return op.Map(rows, s.summarize), err
}

// WithdrawAll cancels a caller's calls that have not been sent. The reason is a sentence that says why.
func (s *Service) WithdrawAll(ctx context.Context, tx *store.Tx, callerID uuid.UUID, reason i18n.Message) error {
	ids, err := tx.EndUnsentCallsOf(ctx, i18n.Join(reason, didNotRun), callerID)
	if err != nil {
		return err
	}
	return tx.WakeAll(ctx, flow.Call, ids...)
}
