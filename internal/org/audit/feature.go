package audit

import (
	"context"
	"time"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: op.AuditView, LowestRole: db.RoleAdmin},
	)
}

// Feature lists what this package adds to Sluice. Events are deleted after keepDays.
func (s *Service) Feature(keepDays int) feature.Feature {
	return feature.Feature{
		Name:       "audit",
		Operations: s.Register,
		Retention:  []feature.Retention{{Days: keepDays, Delete: deleteOldEvents}},
	}
}

func deleteOldEvents(ctx context.Context, q *db.Queries, before time.Time, limit int32) (int64, error) {
	return q.DeleteOldAuditEvents(ctx, store.FirstID(before), before, limit)
}
