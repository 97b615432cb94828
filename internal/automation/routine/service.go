// Package routine gives an agent a prompt on a schedule. A watch is a routine that reads one of its owner's own
// accounts, with the owner's consent, and reports to the owner.
//
// Read routine.go first, for what routines and watches share. fire.go starts their runs, and authority.go disables a
// routine whose creator has lost the right to run it.
package routine

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/run"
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
	// authorityChecks runs disableAllUnauthorized for an organization once after each change of authority. The cache
	// holds no values: it only remembers that the check was made.
	authorityChecks *store.Cache[uuid.UUID, struct{}]
}

// New returns the service.
func New(cfg Config) *Service {
	s := &Service{Config: cfg}
	s.authorityChecks = store.NewOrganizationCache(cfg.DB, s.disableAllUnauthorized)
	return s
}

// Register adds the operations on routines and watches.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, Create, s.create)
	op.Handle(p, Update, s.update)
	op.Handle(p, CreateWatch, s.createWatch)
	op.Handle(p, UpdateWatch, s.updateWatch)
	op.Handle(p, Consent, s.consent)
	for _, kind := range []Kind{Routines, Watches} {
		op.Handle(p, kind.List, withKind(s.list, kind))
		op.Handle(p, kind.Get, withKind(s.get, kind))
		op.Handle(p, kind.Delete, withKind(s.delete, kind))
		op.Handle(p, kind.RunNow, withKind(s.runNow, kind))
	}
}

// withKind turns a handler for both kinds into the handler for one kind.
func withKind[In, Out any](
	handler func(context.Context, *op.Request, Kind, In) (Out, error), kind Kind,
) func(context.Context, *op.Request, In) (Out, error) {
	return func(ctx context.Context, r *op.Request, in In) (Out, error) { return handler(ctx, r, kind, in) }
}

// CleanUp disables the routines that have lost their authority.
func (s *Service) CleanUp(ctx context.Context) error {
	organizations, err := s.DB.OrganizationsWithRoutines(ctx)
	if err != nil {
		return fmt.Errorf("list the organizations that have routines: %w", err)
	}
	for _, organization := range organizations {
		if _, err := s.authorityChecks.Get(ctx, organization); err != nil {
			return err
		}
	}
	return nil
}

// onMemberLeft deletes a member's watches, which nobody else could see or change.
func (s *Service) onMemberLeft(ctx context.Context, tx *store.Tx, left identity.MemberLeft) error {
	deleted, err := tx.DeleteWatchesOf(ctx, left.OrganizationID, left.MemberID)
	if err != nil {
		return fmt.Errorf("delete the member's watches: %w", err)
	}
	return tx.Signal(ctx, flow.ScheduleRoutine, flow.Changed, deleted...)
}

// The sealed fields.
const (
	promptField = "routines.prompt"
	reportField = "routines.last_report"
)

func place(row *db.Routine, field string) vault.Place {
	return vault.Place{Owner: vault.Organization(row.OrganizationID), Row: row.ID, Field: field}
}

// open unseals a field of a routine. A field that is not stored is empty.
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

// save stores a routine that is locked or new, with the time of its next run.
func save(ctx context.Context, tx *store.Tx, row *db.Routine) error {
	row.NextRunAt = nil
	if row.Status == Active {
		row.NextRunAt = new(timetableOf(row).Next(time.Now()))
	}
	return tx.SaveRoutine(ctx, db.SaveRoutineParams(*row))
}

// reschedule saves a routine, and signals the workflow that brings its Temporal schedule up to date.
func reschedule(ctx context.Context, tx *store.Tx, row *db.Routine) error {
	if err := save(ctx, tx, row); err != nil {
		return err
	}
	return tx.Signal(ctx, flow.ScheduleRoutine, flow.Changed, row.ID)
}
