package run

import (
	"context"
	"time"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/servers/model/reservation"
)

// maxBudgetPause is the longest that a waiting run goes without looking at its budgets. Usually another run wakes it first.
const maxBudgetPause = 15 * time.Second

// payer charges a request to the run, its agent and its organization.
func (w *attempt) payer() reservation.Payer {
	return reservation.Payer{
		Organization: w.run.OrganizationID,
		Agent:        w.conversation.AgentID,
		AgentName:    w.spec.Name,
		Run:          w.run.ID,
		OnReserve:    w.beginRequest,
		GiveUp:       w.Calls.Draining(),
	}
}

// beginRequest claims the turn in the transaction that reserves its cost, which also ends the run's wait for a budget.
func (w *attempt) beginRequest(ctx context.Context, tx *store.Tx) error {
	if err := w.claimTurn(ctx, tx); err != nil {
		return err
	}
	if w.run.AwaitsBudgetSince == nil {
		return nil
	}
	if err := tx.Announce(ctx, w.run.ID.String()); err != nil {
		return err
	}
	// There may be room for the next in line too.
	return w.wakeNextInLine(ctx, tx)
}

// awaitBudget puts the run in line for a budget that other requests have reserved, and says when to look again.
func (w *attempt) awaitBudget(ctx context.Context) (time.Duration, error) {
	if since := w.run.AwaitsBudgetSince; since != nil {
		return min(max(time.Since(*since), time.Second), maxBudgetPause), nil
	}
	return time.Second, w.change(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.AwaitBudget(ctx, i18n.New("run.awaits_budget", "Cause", reservation.BusyReason), w.run.ID)
	})
}

// wakeNextInLine wakes the run of each agent that has waited longest for a budget. A run that leaves the line calls
// this in its turn, so the end of one request does not wake every run that waits.
func (w *attempt) wakeNextInLine(ctx context.Context, tx *store.Tx) error {
	next, err := tx.NextRunsAwaitingBudget(ctx, w.run.OrganizationID)
	if err != nil {
		return err
	}
	return tx.WakeAll(ctx, flow.AgentRun, next...)
}
