package budget

import "sluice/internal/core/feature"

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "budget",
		Operations: s.Register,
	}
}
