package credit

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The kinds of entry that Go code writes. The query CloseCreditHold writes the others, settle and release.
const (
	grantEntry   db.CreditEntryKind = "grant"
	reserveEntry db.CreditEntryKind = "reserve"
)

// Balance is an organization's credits, with the reader's own use and cap.
type Balance struct {
	Available int64  `json:"available"`
	Reserved  int64  `json:"reserved" doc:"Held for calls and searches that have not ended, or whose outcome is unknown."`
	OwnUsed   int64  `json:"own_used" doc:"What you have spent or reserved this month, in UTC."`
	OwnCap    *int64 `json:"own_cap"`
}

// CreditEntry is one line of the ledger.
type CreditEntry struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	ID        uuid.UUID          `json:"id"`
	Kind      db.CreditEntryKind `json:"kind" enum:"grant,reserve,settle,release"`
	Amount    int64              `json:"amount"`
	About     string             `json:"about" doc:"The tool, the source of a search, or a grant's note."`
	Actor     string             `json:"actor"`
	HoldID    *uuid.UUID         `json:"hold_id,omitzero" doc:"The id of the call or the research job."`
	MemberID  *uuid.UUID         `json:"member_id,omitzero"`
	AgentID   *uuid.UUID         `json:"agent_id,omitzero"`
	CreatedAt time.Time          `json:"created_at"`
}

// NewGrant is the input of Grant.
type NewGrant struct {
	Amount int64  `json:"amount" minimum:"1" maximum:"1000000000000"`
	Note   string `json:"note,omitzero" maxLength:"200"`
}

var manages = []op.Permission{op.CreditsManage}

// The operations on the ledger.
var (
	GetBalance = op.Operation[op.Nothing, Balance]{
		Name:     "get_credits",
		Route:    "GET /credits",
		Needs:    []op.Permission{op.AgentsRun, op.CreditsManage},
		ReadOnly: true,
		Summary:  "Read the organization's balance of credits, and your own use and cap.",
	}
	Grant = op.Operation[NewGrant, CreditEntry]{
		Name:    "grant_credits",
		Route:   "POST /credits/grants",
		Status:  http.StatusCreated,
		Needs:   manages,
		Summary: "Add credits to the organization's balance.",
	}
	ListEntries = op.Operation[op.Cursor, op.Log[CreditEntry]]{
		Name:     "list_credit_entries",
		Route:    "GET /credits/ledger",
		Needs:    manages,
		ReadOnly: true,
		Summary:  "Read the ledger, newest first.",
	}
)

// errAgentCannotManage refuses a credential that a model could be holding, or the model could raise its own limits.
var errAgentCannotManage = fault.NewFrom(fault.Forbidden, i18n.Verbatim(
	"An MCP client, or a key that holds agents:run, cannot grant credits or change a cap. "+
		"That takes a person, or a key that cannot run agents."))

func showEntry(row db.CreditEntry) CreditEntry {
	return CreditEntry{
		ID:        row.ID,
		Kind:      row.Kind,
		Amount:    row.Amount,
		About:     row.About,
		Actor:     row.Actor,
		HoldID:    row.HoldID,
		MemberID:  row.UserID,
		AgentID:   row.AgentID,
		CreatedAt: row.CreatedAt,
	}
}

func (s *Service) getBalance(ctx context.Context, r *op.Request, _ op.Nothing) (Balance, error) {
	return BalanceOf(ctx, s.db.Queries, r.Actor)
}

// BalanceOf is the balance as a member sees it.
func BalanceOf(ctx context.Context, q *db.Queries, member op.Actor) (Balance, error) {
	// An organization that has never been granted credits has no row.
	balance, err := q.CreditBalance(ctx, member.OrganizationID)
	if err != nil && !store.NoRows(err) {
		return Balance{}, fmt.Errorf("read the credit balance: %w", err)
	}
	own, err := q.CreditStanding(ctx, member.UserID, thisMonth(), member.OrganizationID)
	if err != nil {
		return Balance{}, fmt.Errorf("read the member's use of credits: %w", err)
	}
	return Balance{Available: balance.Available, Reserved: balance.Reserved, OwnUsed: own.Used, OwnCap: own.Monthly}, nil
}

func (s *Service) grant(ctx context.Context, r *op.Request, in NewGrant) (CreditEntry, error) {
	if r.Actor.MayBeAnAgent() {
		return CreditEntry{}, errAgentCannotManage
	}
	var entry CreditEntry
	err := r.Commit(ctx, func(tx *store.Tx) error {
		row, err := tx.AddCreditEntry(ctx, db.AddCreditEntryParams{
			OrganizationID: r.Actor.OrganizationID,
			Kind:           grantEntry,
			Amount:         in.Amount,
			About:          strings.TrimSpace(in.Note),
			Actor:          r.Actor.Label.String(),
		})
		if err != nil {
			return err
		}
		entry = showEntry(row)
		r.About(row.ID, "%d credits", in.Amount)
		return nil
	})
	if err != nil {
		return CreditEntry{}, fmt.Errorf("grant credits: %w", err)
	}
	return entry, nil
}

func (s *Service) listEntries(ctx context.Context, r *op.Request, cursor op.Cursor) (op.Log[CreditEntry], error) {
	rows, err := s.db.ListCreditEntries(ctx, r.Actor.OrganizationID, cursor.Before(), cursor.Fetch())
	if err != nil {
		return op.Log[CreditEntry]{}, fmt.Errorf("read the ledger: %w", err)
	}
	entryID := func(entry CreditEntry) uuid.UUID { return entry.ID }
	return op.NewLog(cursor, op.Map(rows, showEntry), entryID), nil
}
