package call

import (
	"context"
	"errors"
	"time"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: op.ApprovalsDecide, LowestRole: db.RoleMember, NoServiceAccounts: true},
		feature.Permission{Name: op.RunsView, LowestRole: db.RoleOperator, Platform: true},
	)
}

// Feature lists what this package adds to Sluice.
func (s *Service) Feature(keepDays int) feature.Feature {
	return feature.Feature{
		Name:            "call",
		Operations:      s.Register,
		CleanUp:         s.cleanUp,
		CleanUpActivity: flow.TidyCalls,
		Retention:       []feature.Retention{{Days: keepDays, Delete: deleteOldCalls}},
		Sealed: []feature.SealedColumn{
			{Table: "calls", Column: "sealed_note", StoreMigrated: storeMigratedNote},
			payloadColumn("arguments"),
			payloadColumn("dialogue"),
			payloadColumn("result"),
		},
		Digests: []feature.DigestColumn{
			{Name: "calls.arguments_hash", Store: (*db.Queries).SetCallArgumentsHash},
			{Name: "calls.request_hash", Store: (*db.Queries).SetCallRequestHash},
		},
		Restore: feature.Restore{StopWork: doubtOpenCalls, Discard: dropAllowances},
	}
}

func (s *Service) cleanUp(ctx context.Context) error {
	return errors.Join(s.repair(ctx), s.sumCalls(ctx))
}

func deleteOldCalls(ctx context.Context, q *db.Queries, before time.Time, limit int32) (int64, error) {
	return q.DeleteOldCalls(ctx, store.FirstID(before), before, limit)
}

func payloadColumn(name string) feature.SealedColumn {
	return feature.SealedColumn{
		Table: "call_payloads", Column: name,
		Join: "JOIN calls o ON o.id = t.call_id", Organization: "o.organization_id", Row: "o.id",
	}
}

func storeMigratedNote(ctx context.Context, q *db.Queries, value feature.MigratedValue) error {
	return q.SealCallNote(ctx, value.Sealed, value.Row)
}

// doubtOpenCalls ends the calls that cannot go on waiting, and then marks those that still wait for a decision.
func doubtOpenCalls(ctx context.Context, r *feature.Restoring) error {
	ended, err := r.DoubtOpenCalls(ctx, i18n.Verbatim(feature.RestoredNotice+" in which this call was open, so it may or may not have run."))
	if err != nil {
		return err
	}
	r.Report(ended, "open calls ended as outcome_unknown: check each at its server, and settle it")

	held, err := r.DoubtHeldCalls(ctx)
	if err != nil {
		return err
	}
	r.Report(int64(len(held)), "approvals still wait, and say that they may already have run")
	// Their workflows keep the time of the reminder and the expiry.
	r.Wake(flow.Call, held...)
	return nil
}

func dropAllowances(ctx context.Context, r *feature.Restoring) error { return r.DropAllowances(ctx) }
