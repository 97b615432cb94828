package credit

import "sluice/internal/core/feature"

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "credit",
		Operations: s.Register,
	}
}
