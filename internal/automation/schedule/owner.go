package schedule

import (
	"context"

	"github.com/google/uuid"
)

// Owner is a feature whose rows recur.
type Owner interface {
	// Timetable is what a row's Temporal Schedule must say. It is nil if the row must have none.
	Timetable(ctx context.Context, id uuid.UUID) (*Timetable, error)
	// RecordScheduleFailure notes that a row's Schedule could not be set, and tells someone unless that was noted before.
	// The row then counts as open, so that housekeeping tries again.
	RecordScheduleFailure(ctx context.Context, id uuid.UUID) error
	// ClearScheduleFailure notes that a row's Schedule has been set.
	ClearScheduleFailure(ctx context.Context, id uuid.UUID) error

	// Fire does a row's work. It may be called again for the same firing, and must then do nothing.
	Fire(ctx context.Context, id uuid.UUID, firing string) error
	// RecordFiringFailure notes that a firing was given up. It tells someone of the first failure in a row.
	RecordFiringFailure(ctx context.Context, id uuid.UUID) error
}
