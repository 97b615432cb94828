package call

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

// repair is the periodic clean-up of calls. It ends the calls that can go no further, and deletes what has expired.
func (s *Service) repair(ctx context.Context) error {
	if err := s.endAbandonedDirectCalls(ctx); err != nil {
		return err
	}
	if err := s.db.ReleaseOldKeys(ctx, op.KeyLifetime); err != nil {
		return fmt.Errorf("release old idempotency keys: %w", err)
	}
	if err := s.db.DeleteExpiredAllowances(ctx); err != nil {
		return fmt.Errorf("delete expired allowances: %w", err)
	}
	if err := s.db.DeleteOldCallWaiters(ctx); err != nil {
		return fmt.Errorf("delete old waiters: %w", err)
	}
	organizations, err := s.db.OrganizationsWithHeldCalls(ctx)
	if err != nil {
		return fmt.Errorf("list the organizations with held calls: %w", err)
	}
	for _, organization := range organizations {
		if err := s.cancelStaleCalls(ctx, organization); err != nil {
			return err
		}
	}
	return nil
}

// endAbandonedDirectCalls ends the direct calls whose process died, as of unknown outcome. They have no workflow that
// would notice.
func (s *Service) endAbandonedDirectCalls(ctx context.Context) error {
	if err := s.db.AbandonDirectCalls(ctx, reasonAbandoned, s.restartGrace()); err != nil {
		return fmt.Errorf("end abandoned direct calls: %w", err)
	}
	return nil
}

// cancelStaleCallsOnce runs cancelStaleCalls, unless this process has run it since the last change of authority.
func (s *Service) cancelStaleCallsOnce(ctx context.Context, organization uuid.UUID) error {
	_, err := s.staleCheck.Get(ctx, organization)
	return err
}

// cancelStaleCalls cancels an organization's held calls that no approval could release any more, so that nobody is
// asked to decide them. Safety does not rest on it, since every call is checked again before it is sent.
func (s *Service) cancelStaleCalls(ctx context.Context, organization uuid.UUID) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		ids, err := tx.CancelStaleCalls(ctx, db.CancelStaleCallsParams{
			OrganizationID: organization,
			CallerGone:     i18n.Join(reasonCallerGone, didNotRun).Encode(),
			AgentGone:      i18n.Join(agent.WasDeleted, didNotRun).Encode(),
			ConnectionGone: i18n.Join(agent.ConnectionWasDeleted, didNotRun).Encode(),
			AccountChanged: i18n.Join(reasonAccountChanged, didNotRun).Encode(),
		})
		if err != nil {
			return fmt.Errorf("cancel stale held calls: %w", err)
		}
		return tx.Signal(ctx, flow.Call, flow.Cancelled, ids...)
	})
}
