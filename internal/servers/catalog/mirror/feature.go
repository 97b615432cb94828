package mirror

import (
	"time"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
)

// Feature lists what this package adds to Sluice. If the operator has named a registry, it is synced hourly.
func (s *Service) Feature(hasRegistry bool) feature.Feature {
	var syncEvery time.Duration
	if hasRegistry {
		syncEvery = time.Hour
	}
	return feature.Feature{
		Name:       "mirror",
		Operations: s.register,
		Schedules:  map[string]time.Duration{flow.KeepMirrored: syncEvery},
		CleanUp:    s.cleanUp,
	}
}
