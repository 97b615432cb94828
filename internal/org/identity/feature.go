package identity

import (
	"context"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: op.MembersView, LowestRole: db.RoleViewer, Platform: true},
		feature.Permission{Name: op.APIKeysCreate, LowestRole: db.RoleMember, NoServiceAccounts: true},
		feature.Permission{Name: op.MembersManage, LowestRole: db.RoleAdmin, Platform: true},
		feature.Permission{Name: op.RolesManage, LowestRole: db.RoleAdmin},
	)
}

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:         "identity",
		Operations:   s.Register,
		CleanUp:      s.CleanUp,
		PersonalData: feature.Exports(s.Export),
		Restore:      feature.Restore{Discard: endSessions},
	}
}

// endSessions ends every session after a restore. It also drops reset links and setup links, because any of them may
// have been used or withdrawn since the backup.
func endSessions(ctx context.Context, r *feature.Restoring) error {
	count, err := r.DropSessions(ctx)
	r.Report(count, "sessions ended: people and MCP clients sign in again, while API keys still work")
	return err
}
