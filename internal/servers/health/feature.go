package health

import (
	"time"

	"sluice/internal/core/event"
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature(sweepEvery time.Duration) feature.Feature {
	return feature.Feature{
		Name:       "health",
		Operations: s.Register,
		Subscriptions: []event.Subscription{
			event.On(s.onProbed),
			event.OnAnnouncement(s.onOutageSuspected),
		},
		Schedules: map[string]time.Duration{flow.HealthSweep: sweepEvery},
		CleanUp:   s.CleanUp,
	}
}
