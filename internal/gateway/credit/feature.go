package credit

import (
	"sluice/internal/core/feature"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: op.CreditsManage, LowestRole: db.RoleAdmin},
	)
}

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "credit",
		Operations: s.Register,
	}
}
