package routine

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/schedule"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// When is a timetable as people give it.
type When struct {
	CronExpression string `json:"cron_expression,omitzero" maxLength:"200" doc:"Five fields, like 0 9 * * 1-5. Give this or an interval."`
	Timezone       string `json:"timezone,omitzero" maxLength:"100" doc:"Like Europe/Warsaw. Each run is told the date and time there, and a cron expression is read in it. By default UTC for a cron expression, and your own zone for an interval."`
	Interval       string `json:"interval,omitzero" maxLength:"30" doc:"Like 30m or 24h, counted from when it is set. At least 1m."`
}

func timetableOf(row *db.Routine) schedule.Timetable {
	return schedule.Timetable{
		Cron:  row.Cron,
		Zone:  row.Zone,
		Every: time.Duration(row.EverySeconds) * time.Second,
		Since: row.AnchoredAt,
	}
}

func whenOf(row *db.Routine) When { return When(timetableOf(row).Input()) }

// apply sets the fields that are given on a routine's timetable, and keeps the rest.
func (w When) apply(row *db.Routine) error {
	timetable, err := timetableOf(row).Update(schedule.Input(w), time.Now())
	if err != nil {
		return err
	}
	row.Cron = timetable.Cron
	row.Zone = timetable.Zone
	row.EverySeconds = int32(timetable.Every.Seconds())
	row.AnchoredAt = timetable.Since
	return nil
}

// Timetable implements [schedule.Owner]. Only an active routine has a timetable.
func (s *Service) Timetable(ctx context.Context, id uuid.UUID) (*schedule.Timetable, error) {
	row, err := s.DB.Routine(ctx, id)
	switch {
	case store.NoRows(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("read the routine: %w", err)
	case row.Status != Active:
		return nil, nil
	}
	return new(timetableOf(&row)), nil
}
