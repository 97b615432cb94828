package check

import (
	"sluice/internal/core/feature"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "check",
		Operations: s.register,
		CleanUp:    s.wakeLostWorkflows,
	}
}
