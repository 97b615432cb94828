package run

import (
	"context"
	"fmt"
	"time"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/servers/model/reservation"
)

// maxBudgetPause is the longest that a waiting run goes without checking its budgets. Usually another run wakes it
// sooner.
const maxBudgetPause = 15 * time.Second

// payer charges a request to the run, its agent and its organization.
func (a *attempt) payer() reservation.Payer {
	return reservation.Payer{
		Organization: a.run.OrganizationID,
		Agent:        a.conversation.AgentID,
		AgentName:    a.spec.Name,
		Run:          a.run.ID,
		OnReserve:    a.beginRequest,
		GiveUp:       a.Calls.Draining(),
	}
}

// beginRequest claims the turn in the transaction that reserves its cost, which also ends the run's wait for a budget.
func (a *attempt) beginRequest(ctx context.Context, tx *store.Tx) error {
	if err := a.claimTurn(ctx, tx); err != nil {
		return err
	}
	if a.run.AwaitsBudgetSince == nil {
		return nil
	}
	if err := tx.Announce(ctx, a.run.ID.String()); err != nil {
		return err
	}
	// There may be room for the next in line too.
	return a.wakeNextInLine(ctx, tx)
}

// awaitBudget puts the run in line for a budget that other requests have reserved, and says when to check again. The
// pause grows with the time that the run has waited.
func (a *attempt) awaitBudget(ctx context.Context) (time.Duration, error) {
	if since := a.run.AwaitsBudgetSince; since != nil {
		waited := time.Since(*since)
		return min(max(waited, time.Second), maxBudgetPause), nil
	}
	err := a.change(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.AwaitBudget(ctx, i18n.New("run.awaits_budget", "Cause", reservation.BusyReason), a.run.ID)
	})
	return time.Second, err
}

// wakeNextInLine wakes, for each agent, the run that has waited longest for a budget. Each run that leaves the line
// wakes the next, so the end of one request does not have to wake every run that waits.
func (a *attempt) wakeNextInLine(ctx context.Context, tx *store.Tx) error {
	next, err := tx.NextRunsAwaitingBudget(ctx, a.run.OrganizationID)
	if err != nil {
		return fmt.Errorf("list the runs that wait for a budget: %w", err)
	}
	return tx.WakeAll(ctx, flow.AgentRun, next...)
}
