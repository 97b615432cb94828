package mirror

import (
	"time"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/store/db"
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
		OpenRows:   []feature.OpenRows{{Workflow: flow.RegistrySync, List: (*db.Queries).OpenSyncs}},
		CleanUp:    s.deleteOldSyncs,
	}
}
