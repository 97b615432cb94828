package credit

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Hold is an amount of credits that is set aside for one call or search.
type Hold struct {
	// ID is the id of the call or the research job.
	ID uuid.UUID
	// For is the actor whose organization pays, and whose member's cap applies.
	For    op.Actor
	Amount int64
	// About is the text of the entry in the ledger.
	About string
	// Agent is zero for a search, which goes through no agent.
	Agent uuid.UUID
}

// Reserve sets credits aside. It refuses with fault.BudgetExceeded if the balance or a cap does not cover them. It locks
// the organization's balance until the transaction ends.
func Reserve(ctx context.Context, tx *store.Tx, hold Hold) error {
	organization := hold.For.OrganizationID
	month := thisMonth()
	// An organization that has never been granted credits has no row.
	available, err := tx.LockCreditBalance(ctx, organization)
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("lock the credit balance: %w", err)
	}
	if available < hold.Amount {
		reason := i18n.Of("credit.balance_too_low", hold.purpose(), "Cost", hold.Amount, "Left", available)
		return fault.NewFrom(fault.BudgetExceeded, reason)
	}
	if err := hold.checkCap(ctx, tx, "member", hold.For.UserID, month); err != nil {
		return err
	}
	if err := hold.checkCap(ctx, tx, "agent", hold.Agent, month); err != nil {
		return err
	}

	entry := db.AddCreditEntryParams{
		OrganizationID: organization,
		Kind:           reserveEntry,
		Amount:         hold.Amount,
		About:          hold.About,
		Actor:          hold.For.Label.String(),
		HoldID:         &hold.ID,
		UserID:         &hold.For.UserID,
		Month:          &month,
	}
	if hold.Agent != uuid.Nil {
		entry.AgentID = &hold.Agent
	}
	if _, err := tx.AddCreditEntry(ctx, entry); err != nil {
		return fmt.Errorf("reserve credits: %w", err)
	}
	return nil
}

// purpose names what the hold pays for, as a part of the key of a refusal.
func (h Hold) purpose() string {
	if h.Agent == uuid.Nil {
		return "search"
	}
	return "call"
}

// checkCap refuses a hold that would take a member or an agent past its cap for the month. holderKind is "member" or
// "agent".
func (h Hold) checkCap(ctx context.Context, tx *store.Tx, holderKind string, holder uuid.UUID, month time.Time) error {
	standing, err := tx.CreditStanding(ctx, holder, month, h.For.OrganizationID)
	if err != nil {
		return fmt.Errorf("read the %s's credit cap: %w", holderKind, err)
	}
	if standing.Monthly == nil || standing.Used+h.Amount <= *standing.Monthly {
		return nil
	}
	left := max(*standing.Monthly-standing.Used, 0)
	reason := i18n.Of("credit.cap_too_low", h.purpose()+"_"+holderKind, "Cost", h.Amount, "Left", left)
	return fault.NewFrom(fault.BudgetExceeded, reason)
}

// Close spends part of a hold, and releases the rest. Postgres refuses to close a hold twice.
func Close(ctx context.Context, tx *store.Tx, holdID uuid.UUID, spent int64) error {
	if err := tx.CloseCreditHold(ctx, spent, holdID); err != nil {
		return fmt.Errorf("close a hold of credits: %w", err)
	}
	return nil
}
