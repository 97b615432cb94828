package call

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Cancel withdraws a call.
var Cancel = op.Operation[op.ByID, Call]{
	Name: "cancel_call", Route: "POST /calls/{id}/cancel", Needs: needsRunOrDecide,
	Summary: "Withdraw a call that has not been sent, or ask its server to cancel its task.",
}

func (s *Service) cancel(ctx context.Context, r *op.Request, in op.ByID) (Call, error) {
	s.reads.flush()
	row, err := s.find(ctx, r.Actor, in.ID, "call", mayRead)
	if err != nil {
		return Call{}, err
	}
	r.About(row.ID, "%s", auditSubject(&row))
	row, err = s.commitChange(ctx, r, row, func(tx *store.Tx) (int64, error) {
		return s.withdraw(ctx, tx, &row)
	})
	if err != nil {
		return Call{}, err
	}
	c := s.summarize(row)
	if isCaller(r.Actor, &row) {
		s.MarkReported(ctx, c)
	}
	return c, nil
}

// withdraw ends a call that has not been sent, or has its server asked to cancel its task. It counts the calls that it changed.
func (s *Service) withdraw(ctx context.Context, tx *store.Tx, row *db.Call) (int64, error) {
	if row.WaitsFor == waitsForTask {
		return s.withdrawTask(ctx, tx, row.ID)
	}
	return tx.EndUnsentCall(ctx, Cancelled, reasonWithdrawn, row.ID)
}

// announceChange tells a call's workflow, and whoever waits for the call, to read it again.
func announceChange(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	if err := tx.Announce(ctx, id.String()); err != nil {
		return err
	}
	return tx.Wake(ctx, wakeMessage(id.String()))
}

// commitChange makes one conditional update of a call and tells its workflow and its waiters. If another change came first,
// the refusal says which.
func (s *Service) commitChange(ctx context.Context, r *op.Request, row db.Call, update func(*store.Tx) (int64, error)) (db.Call, error) {
	tooLate := fault.New(fault.Conflict, "call.too_late")
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if changed, err := update(tx); err != nil {
			return err
		} else if changed == 0 {
			return tooLate
		}
		after, err := tx.Call(ctx, row.ID)
		if err != nil {
			return err
		}
		row = after.Call
		return announceChange(ctx, tx, row.ID)
	})
	if errors.Is(err, tooLate) {
		if now, err := s.readCurrent(ctx, row.ID); err == nil {
			tooLate.Message = reasonTooLate(&now.Call)
		}
	}
	return row, err
}

func reasonTooLate(row *db.Call) i18n.Message {
	switch status := row.Status; {
	case status == Rejected:
		return i18n.New("call.too_late_rejected")
	case status == Expired:
		return i18n.New("call.too_late_expired")
	case status == Cancelled:
		return i18n.New("call.too_late_cancelled")
	case row.AttemptID != nil:
		return i18n.New("call.too_late_sent")
	case status.Ended():
		return i18n.New("call.too_late_ended")
	}
	return i18n.New("call.too_late_approved")
}
