// Package routine gives an agent a prompt on a schedule. A watch is a routine that reads one of its owner's own
// accounts, with their consent, and reports to them.
package routine

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/run"
	"sluice/internal/automation/schedule"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// Config holds what the service needs.
type Config struct {
	DB          *store.DB
	Vault       *vault.Vault
	Agents      *agent.Service
	Connections *connection.Service
	Runs        *run.Service
	Notices     *notify.Service
	PublicURL   string
}

// Service keeps routines and watches, and starts their runs.
type Service struct {
	Config
	reviewed *store.Cache[uuid.UUID, struct{}]
}

// New returns the service.
func New(cfg Config) *Service {
	s := &Service{Config: cfg}
	s.reviewed = store.NewCache(cfg.DB, s.disableAllUnauthorized)
	return s
}

// Register adds the operations on routines and watches.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, Create, s.create)
	op.Handle(p, Update, s.update)
	op.Handle(p, CreateWatch, s.createWatch)
	op.Handle(p, UpdateWatch, s.updateWatch)
	op.Handle(p, Consent, s.consent)
	for _, k := range []Kind{Routines, Watches} {
		op.Handle(p, k.List, withKind(s.list, k))
		op.Handle(p, k.Get, withKind(s.get, k))
		op.Handle(p, k.Delete, withKind(s.delete, k))
		op.Handle(p, k.RunNow, withKind(s.runNow, k))
	}
}

func withKind[In, Out any](handler func(context.Context, *op.Request, Kind, In) (Out, error), k Kind) func(context.Context, *op.Request, In) (Out, error) {
	return func(ctx context.Context, r *op.Request, in In) (Out, error) { return handler(ctx, r, k, in) }
}

// CleanUp disables the routines that have lost their authority, and mends the schedule of any that should have fired.
func (s *Service) CleanUp(ctx context.Context) error {
	organizations, err := s.DB.OrganizationsWithRoutines(ctx)
	if err != nil {
		return err
	}
	for _, organization := range organizations {
		if _, err := s.reviewed.Get(ctx, organization); err != nil {
			return err
		}
	}
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		return schedule.RepairLate(ctx, tx, flow.ScheduleRoutine, tx.LateRoutines)
	})
}

// onMemberLeft deletes a member's watches, which nobody else could see or mend.
func (s *Service) onMemberLeft(ctx context.Context, tx *store.Tx, left identity.MemberLeft) error {
	gone, err := tx.DeleteWatchesOf(ctx, left.OrganizationID, left.MemberID)
	if err != nil {
		return err
	}
	return tx.WakeAll(ctx, flow.ScheduleRoutine, gone...)
}

// The sealed fields.
const (
	promptField = "routines.prompt"
	reportField = "routines.last_report"
)

func place(row *db.Routine, field string) vault.Place {
	return vault.Place{Owner: vault.Organization(row.OrganizationID), Row: row.ID, Field: field}
}

func (s *Service) open(row *db.Routine, field string, sealed []byte) (string, error) {
	if sealed == nil {
		return "", nil
	}
	plain, err := s.Vault.Open(place(row, field), sealed)
	if err != nil {
		return "", fault.New(fault.Conflict, "routine.unreadable")
	}
	return string(plain), nil
}

// save stores a routine that is locked or new.
func save(ctx context.Context, tx *store.Tx, row *db.Routine) error {
	if row.NextRunAt = nil; row.Status == Active {
		row.NextRunAt = new(timetableOf(row).Next(time.Now()))
	}
	return tx.SaveRoutine(ctx, db.SaveRoutineParams(*row))
}

// reschedule is save for a change that Temporal must hear of.
func reschedule(ctx context.Context, tx *store.Tx, row *db.Routine) error {
	if err := save(ctx, tx, row); err != nil {
		return err
	}
	return tx.WakeAll(ctx, flow.ScheduleRoutine, row.ID)
}
