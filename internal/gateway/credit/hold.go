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
	refusals, err := ReserveEach(ctx, tx, []Hold{hold})
	if err != nil {
		return err
	}
	return refusals[0]
}

// ReserveEach is Reserve for one or more holds of the same organization, in their order. It returns a refusal, or nil,
// for each hold. A refusal leaves the other holds and the transaction as they are.
func ReserveEach(ctx context.Context, tx *store.Tx, holds []Hold) (refusals []error, err error) {
	organization := holds[0].For.OrganizationID
	month := thisMonth()
	left, err := lockFunds(ctx, tx, organization, month, holds)
	if err != nil {
		return nil, err
	}
	refusals = make([]error, len(holds))
	entries := db.AddReservationsParams{OrganizationID: organization, Month: month}
	for i, hold := range holds {
		refusals[i] = left.take(hold)
		if refusals[i] != nil {
			continue
		}
		entries.HoldID = append(entries.HoldID, hold.ID)
		entries.Amount = append(entries.Amount, hold.Amount)
		entries.About = append(entries.About, hold.About)
		entries.Actor = append(entries.Actor, hold.For.Label.String())
		entries.UserID = append(entries.UserID, hold.For.UserID)
		entries.AgentID = append(entries.AgentID, hold.Agent)
	}
	if err := tx.AddReservations(ctx, entries); err != nil {
		return nil, fmt.Errorf("reserve credits: %w", err)
	}
	return refusals, nil
}

// funds is what an organization may still reserve.
type funds struct {
	balance int64
	// underCap holds what each member or agent with a cap has left this month. It is negative under a lowered cap.
	underCap map[uuid.UUID]int64
}

// lockFunds locks an organization's balance, and reads it with the caps that apply to some holds.
func lockFunds(ctx context.Context, tx *store.Tx, organization uuid.UUID, month time.Time, holds []Hold) (*funds, error) {
	// An organization that has never been granted credits has no row.
	balance, err := tx.LockCreditBalance(ctx, organization)
	if err != nil && !store.NoRows(err) {
		return nil, fmt.Errorf("lock the credit balance: %w", err)
	}
	var holders []uuid.UUID
	for _, hold := range holds {
		holders = append(holders, hold.For.UserID, hold.Agent)
	}
	// This is a statement of its own, so that it sees what the lock's last holder has reserved.
	capped, err := tx.CappedHolders(ctx, month, organization, holders)
	if err != nil {
		return nil, fmt.Errorf("read the credit caps: %w", err)
	}
	left := &funds{balance: balance, underCap: map[uuid.UUID]int64{}}
	for _, holder := range capped {
		left.underCap[holder.HolderID] = holder.Remaining
	}
	return left, nil
}

// take subtracts a hold from the funds, or refuses it and changes nothing.
func (f *funds) take(hold Hold) error {
	if f.balance < hold.Amount {
		reason := i18n.Of("credit.balance_too_low", hold.purpose(), "Cost", hold.Amount, "Left", f.balance)
		return fault.NewFrom(fault.BudgetExceeded, reason)
	}
	if err := f.checkCap(hold, "member", hold.For.UserID); err != nil {
		return err
	}
	if err := f.checkCap(hold, "agent", hold.Agent); err != nil {
		return err
	}
	f.balance -= hold.Amount
	for _, holder := range []uuid.UUID{hold.For.UserID, hold.Agent} {
		if _, isCapped := f.underCap[holder]; isCapped {
			f.underCap[holder] -= hold.Amount
		}
	}
	return nil
}

// checkCap refuses a hold that would take a member or an agent past its cap for the month. holderKind is "member" or
// "agent".
func (f *funds) checkCap(hold Hold, holderKind string, holder uuid.UUID) error {
	left, isCapped := f.underCap[holder]
	if !isCapped || hold.Amount <= left {
		return nil
	}
	reason := i18n.Of("credit.cap_too_low", hold.purpose()+"_"+holderKind, "Cost", hold.Amount, "Left", max(left, 0))
	return fault.NewFrom(fault.BudgetExceeded, reason)
}

// purpose names what the hold pays for, as a part of the key of a refusal.
func (h Hold) purpose() string {
	if h.Agent == uuid.Nil {
		return "search"
	}
	return "call"
}

// Close spends part of a hold, and releases the rest. Postgres refuses to close a hold twice.
func Close(ctx context.Context, tx *store.Tx, holdID uuid.UUID, spent int64) error {
	if err := tx.CloseCreditHold(ctx, spent, holdID); err != nil {
		return fmt.Errorf("close a hold of credits: %w", err)
	}
	return nil
}
