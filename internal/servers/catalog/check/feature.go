package check

import (
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:            "check",
		Operations:      s.register,
		CleanUp:         s.wakeLostWorkflows,
		CleanUpActivity: flow.TidyCatalog,
	}
}
