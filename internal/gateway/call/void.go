package call

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

const (
	callerGone     = "The caller's key, sign-in or membership has been revoked, or has expired."
	accountChanged = "The connection's URL or credential changed."
	didNotRun      = " The call did not run."
)

// voidStale cancels an organization's held calls that no approval could release any more, so that nobody is asked to
// decide them. It looks once per change of authority. Safety does not rest on it: every call is checked again before
// it is sent.
func (s *Service) voidStale(ctx context.Context, organization uuid.UUID) error {
	_, err := s.voided.Get(ctx, organization)
	return err
}

func (s *Service) void(ctx context.Context, organization uuid.UUID) (struct{}, error) {
	return struct{}{}, s.db.Transact(ctx, func(tx *store.Tx) error {
		ids, err := tx.VoidCalls(ctx, db.VoidCallsParams{
			OrganizationID: organization, CallerGone: callerGone + didNotRun, AgentGone: agent.WasDeleted + didNotRun,
			ConnectionGone: agent.ConnectionWasDeleted + didNotRun, AccountChanged: accountChanged + didNotRun,
		})
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Call, ids...)
	})
}
