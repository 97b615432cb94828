package call

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// GiveUp ends a call whose workflow has a step that keeps failing, and notifies someone. A call that has not been sent
// fails, which releases its credits. A call that may have been sent ends as of unknown outcome, for a person to settle.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	s.admission.Leave(id)
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		row, ended, err := endGivenUp(ctx, tx, id)
		if err != nil || !ended {
			return err
		}
		return s.notifyOfGivingUp(ctx, tx, &row)
	})
	if err == nil || store.Unreachable(err) {
		return err
	}
	// Sending a notice may be the very step that keeps failing, and the call must end all the same.
	s.log.ErrorContext(ctx, "a call is given up without a notification", "call", id, "error", err)
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		_, _, err := endGivenUp(ctx, tx, id)
		return err
	})
}

// endGivenUp ends a call and tells whatever waits for it. ended is false if the call had ended already, or is gone.
func endGivenUp(ctx context.Context, tx *store.Tx, id uuid.UUID) (row db.Call, ended bool, err error) {
	cause := i18n.New("call.given_up")
	ifUnsent := i18n.Join(cause, didNotRun)
	ifSent := i18n.New("call.in_doubt", "Cause", cause)
	row, err = tx.GiveUpCall(ctx, ifUnsent.Encode(), ifSent.Encode(), id)
	if store.NoRows(err) {
		return db.Call{}, false, nil
	}
	if err != nil {
		return db.Call{}, false, fmt.Errorf("give up the call: %w", err)
	}
	// The dialogue may be what cannot be read, and it would then keep the caller from reading how the call ended.
	if err := tx.SetCallDialogue(ctx, false, id, nil); err != nil {
		return db.Call{}, false, fmt.Errorf("clear the call's dialogue: %w", err)
	}
	if err := signalCaller(ctx, tx, &row); err != nil {
		return db.Call{}, false, err
	}
	return row, true, tx.Announce(ctx, id.String())
}

// notifyOfGivingUp tells the call's member. If that is a service account or has left, it tells the administrators.
func (s *Service) notifyOfGivingUp(ctx context.Context, tx *store.Tx, row *db.Call) error {
	notice := noticeOf(notify.WorkFailed, row)
	notice.Title = i18n.Of("call.ended_title", row.Status, "Tool", row.Tool)
	notice.Body = row.Error
	if !wasHeld(row) {
		notice.Path = "/activity/" + row.ID.String()
	}
	reached, err := tx.Recipients(ctx, db.RecipientsParams{
		OrganizationID: row.OrganizationID,
		Kind:           notice.Kind,
		Members:        notice.Members,
	})
	if err != nil {
		return fmt.Errorf("look up the call's member: %w", err)
	}
	if len(reached) == 0 && !row.Personal {
		notice.Roles = identity.Administrators()
	}
	return s.notices.Send(ctx, tx, notice)
}
