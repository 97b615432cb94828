package schedule

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/store"
)

// lateAfter is how long after a row's next firing its Temporal Schedule is taken to be lost.
const lateAfter = 5 * time.Minute

// Owner is a feature whose rows recur.
type Owner interface {
	// Timetable is what a row's Temporal Schedule must say. It is nil if the row must have none.
	Timetable(ctx context.Context, id uuid.UUID) (*Timetable, error)
	// Fire does a row's work. It may be called again for the same firing, and must then do nothing.
	Fire(ctx context.Context, id uuid.UUID, firing string) error
}

// LateRows finds the rows whose next firing is further in the past than slack.
type LateRows func(ctx context.Context, slack time.Duration) ([]uuid.UUID, error)

// RepairLate wakes the workflow that keeps a row's Temporal Schedule, for each row that should have fired and has not.
func RepairLate(ctx context.Context, tx *store.Tx, workflow string, find LateRows) error {
	late, err := find(ctx, lateAfter)
	if err != nil {
		return fmt.Errorf("find late schedules: %w", err)
	}
	return tx.WakeAll(ctx, workflow, late...)
}
