package call

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// reportGrace is how long a caller that is still waiting has to collect a held call's end, before its member is told.
const reportGrace = 2 * time.Second

func noticeOf(kind notify.Kind, row *db.Call) notify.Notice {
	return notify.Notice{
		Kind: kind, Organization: row.OrganizationID, Members: []uuid.UUID{row.UserID}, Private: row.Personal,
		Path: "/approvals/" + row.ID.String(), ConnectionID: &row.ConnectionID, CallID: &row.ID,
	}
}

// notifyApprovers tells those who may decide a call, and have not approved it, that it waits.
func (s *Service) notifyApprovers(ctx context.Context, tx *store.Tx, row *db.Call, kind notify.Kind) error {
	people, err := identity.Approvers(ctx, tx.Queries, row.OrganizationID, panelsOf(row), caseOf(row))
	if err != nil {
		return err
	}
	votes, err := tx.Votes(ctx, []uuid.UUID{row.ID})
	if err != nil {
		return err
	}
	account, err := tx.CallAccount(ctx, row.ID)
	if err != nil {
		return err
	}
	n := noticeOf(kind, row)
	n.Members = slices.DeleteFunc(op.Map(people, func(person op.Actor) uuid.UUID { return person.UserID }), func(id uuid.UUID) bool {
		return slices.ContainsFunc(votes, func(v db.CallVote) bool { return v.UserID == id })
	})
	n.Title = i18n.New("call.awaits_approval_title", "Tool", row.Tool)
	if kind == notify.ApprovalReminder {
		n.Title = i18n.New("call.reminder_title", "Tool", row.Tool)
	}
	n.Body = i18n.New("call.awaits_approval_body",
		"Caller", row.Caller,
		"Agent", row.AgentName,
		"Account", connection.Title(account.AccountName, account.AccountLabel),
		"Until", i18n.Moment(*row.ExpiresAt),
	)
	return s.notices.Send(ctx, tx, n)
}

// remindAfter leaves approvers the last quarter of a call's time, or its last day.
func (s *Service) remindAfter() time.Duration {
	return s.approvalTTL - min(s.approvalTTL/4, 24*time.Hour)
}

func (s *Service) remind(ctx context.Context, row *db.Call) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if due, err := tx.MarkReminded(ctx, row.ID); due == 0 {
			return err
		}
		return s.notifyApprovers(ctx, tx, row, notify.ApprovalReminder)
	})
}

// notifyOfEnd wakes the workflow that waits for a call. Without one, it tells the member about a held call whose caller has
// not collected its end. It returns how long that notice must still wait.
func (s *Service) notifyOfEnd(ctx context.Context, row db.CallRow) (wait time.Duration, err error) {
	c := &row.Call
	if c.WakeWorkflow != "" {
		return 0, s.db.Transact(ctx, func(tx *store.Tx) error { return tx.WakeAll(ctx, c.WakeWorkflow, c.CallerID) })
	}
	if !wasHeld(c) || c.Told {
		return 0, nil
	}
	if wait = reportGrace - row.Now.Sub(*c.EndedAt); wait > 0 {
		return wait, nil
	}
	return 0, s.db.Transact(ctx, func(tx *store.Tx) error {
		if first, err := tx.MarkTold(ctx, c.ID); first == 0 {
			return err
		}
		n := noticeOf(notify.CallEnded, c)
		n.Title = i18n.Of("call.ended_title", c.Status, "Tool", c.Tool)
		n.Body = i18n.Join(i18n.New("call.ended_body", "Caller", c.Caller, "Agent", c.AgentName), c.Error)
		return s.notices.Send(ctx, tx, n)
	})
}
