package routine

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// scheduleFailure is the error of an active routine whose Temporal Schedule could not be set.
var scheduleFailure = i18n.New("routine.schedule_failed")

// RecordFiringFailure implements [schedule.Owner].
func (s *Service) RecordFiringFailure(ctx context.Context, id uuid.UUID) error {
	return s.changeIfActive(ctx, id, func(tx *store.Tx, row *db.Routine) error {
		if err := s.recordFailure(ctx, tx, row, i18n.New("routine.firing_failed")); err != nil {
			return err
		}
		return save(ctx, tx, row)
	})
}

// RecordScheduleFailure implements [schedule.Owner]. A routine that is not active needs no such note: if its Schedule is
// left over, the next firing has it removed.
func (s *Service) RecordScheduleFailure(ctx context.Context, id uuid.UUID) error {
	return s.changeIfActive(ctx, id, func(tx *store.Tx, row *db.Routine) error {
		if row.ScheduleFailed {
			return nil
		}
		if err := tx.SetRoutineScheduleFailed(ctx, true, id); err != nil {
			return fmt.Errorf("note that the routine's schedule could not be set: %w", err)
		}
		return s.notifyOfFailure(ctx, tx, row, scheduleFailure)
	})
}

// ClearScheduleFailure implements [schedule.Owner].
func (s *Service) ClearScheduleFailure(ctx context.Context, id uuid.UUID) error {
	if err := s.DB.SetRoutineScheduleFailed(ctx, false, id); err != nil {
		return fmt.Errorf("note that the routine's schedule has been set: %w", err)
	}
	return nil
}

// changeIfActive locks a routine and applies a change, unless the routine is gone or not active.
func (s *Service) changeIfActive(ctx context.Context, id uuid.UUID, change func(*store.Tx, *db.Routine) error) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockRoutine(ctx, id)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("lock the routine: %w", err)
		}
		if row.Status != Active {
			return nil
		}
		return change(tx, &row)
	})
}
