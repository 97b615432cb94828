package call

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

var (
	callerGone     = i18n.New("call.caller_gone")
	accountChanged = i18n.New("call.account_changed")
	didNotRun      = i18n.New("call.did_not_run")
)

// cancelStaleCallsOnce cancels an organization's held calls that no approval could release any more, so that nobody is asked to
// decide them. It looks once per change of authority. Safety does not rest on it: every call is checked again before
// it is sent.
func (s *Service) cancelStaleCallsOnce(ctx context.Context, organization uuid.UUID) error {
	_, err := s.staleCheck.Get(ctx, organization)
	return err
}

func (s *Service) cancelStaleCalls(ctx context.Context, organization uuid.UUID) (struct{}, error) {
	return struct{}{}, s.db.Transact(ctx, func(tx *store.Tx) error {
		ids, err := tx.VoidCalls(ctx, db.VoidCallsParams{
			OrganizationID: organization,
			CallerGone:     i18n.Join(callerGone, didNotRun).Encode(),
			AgentGone:      i18n.Join(agent.WasDeleted, didNotRun).Encode(),
			ConnectionGone: i18n.Join(agent.ConnectionWasDeleted, didNotRun).Encode(),
			AccountChanged: i18n.Join(accountChanged, didNotRun).Encode(),
		})
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.Call, ids...)
	})
}
