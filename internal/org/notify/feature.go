package notify

import (
	"context"
	"fmt"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "notify",
		Operations: s.Register,
		OpenRows:   []feature.OpenRows{{Workflow: flow.Notify, List: (*db.Queries).OpenDeliveries}},
		CleanUp:    s.CleanUp,
		Sealed: []feature.SealedColumn{
			{Table: "webhooks", Column: "secret"},
			{Table: "deliveries", Column: "message"},
		},
		PersonalData: feature.Exports(s.exportPersonalData),
		Restore:      feature.Restore{Discard: dropDeliveries},
	}
}

type personalData struct {
	Notifications []Notification `json:"notifications" doc:"The latest 1000."`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	rows, err := s.db.NotificationsOf(ctx, person.UserID)
	if err != nil {
		return personalData{}, fmt.Errorf("list the person's notifications: %w", err)
	}
	return personalData{Notifications: op.Map(rows, s.viewNotification)}, nil
}

func dropDeliveries(ctx context.Context, r *feature.Restoring) error {
	count, err := r.DropDeliveries(ctx)
	r.Report(count, "unsent mails and webhook requests were dropped")
	return err
}
