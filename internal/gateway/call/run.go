package call

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// runPatience is how long a run's call that nobody had to approve is tried. The model can do without the tool, and a
// person may be waiting for its answer.
const runPatience = 15 * time.Second

func byRun(row *db.Call) bool { return op.ActorKind(row.CallerKind) == op.Run }

func impatient(row *db.Call) bool { return byRun(row) && !wasHeld(row) }

// HeldFor lists the calls of a run that wait for approval.
func (s *Service) HeldFor(ctx context.Context, run uuid.UUID) ([]Call, error) {
	rows, err := s.db.HeldCallsOf(ctx, run)
	return op.Map(rows, s.summarize), err
}

// WithdrawAll cancels the calls of a run that have not been sent.
func (s *Service) WithdrawAll(ctx context.Context, tx *store.Tx, run uuid.UUID) error {
	ids, err := tx.EndUnsentCallsOf(ctx, "Its run ended."+didNotRun, run)
	if err != nil {
		return err
	}
	return tx.WakeAll(ctx, flow.Call, ids...)
}
