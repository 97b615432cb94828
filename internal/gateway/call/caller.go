package call

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// HeldFor lists a caller's calls that wait for approval.
func (s *Service) HeldFor(ctx context.Context, callerID uuid.UUID) ([]Call, error) {
	rows, err := s.db.HeldCallsOf(ctx, callerID)
	if err != nil {
		return nil, fmt.Errorf("list a caller's held calls: %w", err)
	}
	return op.Map(rows, s.summarize), nil
}

// WithdrawAll cancels a caller's calls that have not been sent. The reason is a sentence that says why.
func (s *Service) WithdrawAll(ctx context.Context, tx *store.Tx, callerID uuid.UUID, reason i18n.Message) error {
	ids, err := tx.EndUnsentCallsOf(ctx, i18n.Join(reason, didNotRun), callerID)
	if err != nil {
		return fmt.Errorf("cancel a caller's unsent calls: %w", err)
	}
	return tx.Signal(ctx, flow.Call, flow.Cancelled, ids...)
}

// lockCaller keeps other transactions from accepting a call of this caller until the transaction ends.
func lockCaller(ctx context.Context, tx *store.Tx, callerID uuid.UUID) error {
	if err := tx.Lock(ctx, "calls of "+callerID.String()); err != nil {
		return fmt.Errorf("lock a caller's calls: %w", err)
	}
	return nil
}
