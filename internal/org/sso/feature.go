package sso

import (
	"context"

	"sluice/internal/core/feature"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "sso",
		Operations: s.Register,
		CleanUp:    s.CleanUp,
		Restore:    feature.Restore{Discard: dropAttempts},
	}
}

func dropAttempts(ctx context.Context, r *feature.Restoring) error { return r.DropSSOAttempts(ctx) }
