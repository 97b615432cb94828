package call

import (
	"context"
	"time"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// overdueAfter is longer than any pause that a healthy workflow makes between two tries.
const overdueAfter = 2 * time.Minute

// repair ends the direct calls whose process died and the held calls that are void, frees old idempotency keys, and
// wakes the workflow of any call that should have moved by now, which starts it again if it was lost.
func (s *Service) repair(ctx context.Context) error {
	if err := s.db.AbandonDirectCalls(ctx, reasonAbandoned); err != nil {
		return err
	}
	if err := s.db.ReleaseOldKeys(ctx, op.KeyLifetime); err != nil {
		return err
	}
	if err := s.db.DeleteExpiredAllowances(ctx); err != nil {
		return err
	}
	if err := s.db.DeleteOldCallWaiters(ctx); err != nil {
		return err
	}
	organizations, err := s.db.OrganizationsWithHeldCalls(ctx)
	if err != nil {
		return err
	}
	for _, organization := range organizations {
		if _, err := s.cancelStaleCalls(ctx, organization); err != nil {
			return err
		}
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.OverdueCalls(ctx, overdueAfter)
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Call, overdue...)
	})
}
