package check

import (
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/store/db"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "check",
		Operations: s.register,
		OpenRows:   []feature.OpenRows{{Workflow: flow.CatalogCheck, List: (*db.Queries).OpenChecks}},
	}
}
