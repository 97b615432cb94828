package agent

import (
	"sluice/internal/core/event"
	"sluice/internal/core/feature"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:          "agent",
		Operations:    s.Register,
		Subscriptions: []event.Subscription{event.On(s.onMemberLeft)},
	}
}
