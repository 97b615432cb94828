package routine

import (
	"context"

	"sluice/internal/core/event"
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/store/db"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "routine",
		Operations: s.Register,
		Subscriptions: []event.Subscription{
			event.On(s.onMemberLeft),
			event.On(s.onRunEnded),
		},
		OpenRows: []feature.OpenRows{{Workflow: flow.ScheduleRoutine, List: (*db.Queries).RoutinesToSchedule}},
		CleanUp:  s.CleanUp,
		Sealed: []feature.SealedColumn{
			{Table: "routines", Column: "prompt"},
			{Table: "routines", Column: "last_report"},
		},
		Restore: feature.Restore{StopWork: pauseRoutines},
	}
}

func pauseRoutines(ctx context.Context, r *feature.Restoring) error {
	count, err := r.PauseActiveRoutines(ctx)
	r.Report(count, "routines and watches are paused until someone resumes them")
	return err
}
