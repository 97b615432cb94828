package call

import (
	"context"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Cancel withdraws a call.
var Cancel = op.Operation[op.ByID, Call]{
	Name:    "cancel_call",
	Route:   "POST /calls/{id}/cancel",
	Needs:   needsRunOrDecide,
	Summary: "Withdraw a call that has not been sent, or ask its server to cancel its task.",
}

func (s *Service) cancel(ctx context.Context, r *op.Request, in op.ByID) (Call, error) {
	s.reads.flush()
	row, err := s.find(ctx, r.Actor, in.ID, "call", mayRead)
	if err != nil {
		return Call{}, err
	}
	r.About(row.ID, "%s", auditSubject(&row))
	withdrawn, err := s.commitChange(ctx, r, row.ID, flow.Cancelled, func(tx *store.Tx) (int64, error) {
		return s.withdraw(ctx, tx, &row)
	})
	if err != nil {
		return Call{}, err
	}
	c := s.summarize(withdrawn)
	if isCaller(r.Actor, &withdrawn) {
		s.MarkReported(ctx, c)
	}
	return c, nil
}

// withdraw ends a call that has not been sent, or has its server asked to cancel its task. It returns how many calls it
// changed: 0 or 1.
func (s *Service) withdraw(ctx context.Context, tx *store.Tx, row *db.Call) (int64, error) {
	if row.WaitsFor == waitsForTask {
		return s.withdrawTask(ctx, tx, row.ID)
	}
	return tx.EndUnsentCall(ctx, Cancelled, reasonWithdrawn, row.ID)
}
