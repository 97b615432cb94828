// Package credit keeps each organization's ledger of credits, and the monthly caps of its members and agents. A
// reservation is made here. Postgres settles or releases a call's in the statement that ends the call.
package credit

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Service has the operations on credits.
type Service struct{ db *store.DB }

// New returns the service.
func New(database *store.DB) *Service { return &Service{database} }

// Register adds the operations.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, GetBalance, s.getBalance)
	op.Handle(p, Grant, s.grant)
	op.Handle(p, ListEntries, s.listEntries)
	op.Handle(p, ListCaps, s.listCaps)
	op.Handle(p, CapMember, s.capMember)
	op.Handle(p, CapAgent, s.capAgent)
}

func thisMonth() time.Time {
	year, month, _ := time.Now().UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}

// Hold is credits that are set aside for something.
type Hold struct {
	ID     uuid.UUID
	For    op.Actor
	Amount int64
	About  string
	// Agent is zero for a search, which goes through none.
	Agent uuid.UUID
}

// Reserve refuses with fault.BudgetExceeded what the balance or a cap does not cover. It locks the balance until the
// transaction ends.
func Reserve(ctx context.Context, tx *store.Tx, h Hold) error {
	organization, month := h.For.OrganizationID, thisMonth()
	// spender names what is paid for, in the keys of the refusals.
	spender, agent := "call", &h.Agent
	if h.Agent == uuid.Nil {
		spender, agent = "search", nil
	}
	available, err := tx.LockCreditBalance(ctx, organization)
	if err != nil && !store.NoRows(err) {
		return err
	}
	if available < h.Amount {
		return fault.NewFrom(fault.BudgetExceeded, i18n.Of("credit.balance_too_low", spender, "Cost", h.Amount, "Left", available))
	}
	for _, holder := range []struct {
		id    uuid.UUID
		whose string
	}{{h.For.UserID, "member"}, {h.Agent, "agent"}} {
		switch standing, err := tx.CreditStanding(ctx, holder.id, month, organization); {
		case err != nil:
			return err
		case standing.Monthly != nil && standing.Used+h.Amount > *standing.Monthly:
			left := max(*standing.Monthly-standing.Used, 0)
			return fault.NewFrom(fault.BudgetExceeded, i18n.Of("credit.cap_too_low", spender+"_"+holder.whose, "Cost", h.Amount, "Left", left))
		}
	}
	_, err = tx.AddCreditEntry(ctx, db.AddCreditEntryParams{
		OrganizationID: organization, Kind: reserveEntry, Amount: h.Amount, About: h.About, Actor: h.For.Label.String(),
		HoldID: &h.ID, UserID: &h.For.UserID, AgentID: agent, Month: &month,
	})
	return err
}

// Close spends part of a hold, and releases the rest. Postgres refuses to do so twice.
func Close(ctx context.Context, tx *store.Tx, hold uuid.UUID, spent int64) error {
	return tx.CloseCreditHold(ctx, spent, hold)
}
