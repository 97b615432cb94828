package routine

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Status says whether a routine fires.
type Status = db.RoutineStatus

// The statuses.
const (
	Active Status = "active"
	Paused Status = "paused"
	// Disabled is the status of a routine that has lost the authority that it ran on.
	Disabled Status = "disabled"
	// AwaitingConsent is the status of a watch that its owner has yet to agree to in person.
	AwaitingConsent Status = "awaiting_consent"
)

// Routine is a routine or a watch.
type Routine struct {
	ID        uuid.UUID `json:"id"`
	Name      string    `json:"name"`
	AgentID   uuid.UUID `json:"agent_id"`
	AgentName string    `json:"agent_name"`
	Prompt    string    `json:"prompt"`
	When
	Status    Status       `json:"status" enum:"active,paused,disabled,awaiting_consent"`
	Error     i18n.Message `json:"error,omitzero" doc:"Why it is disabled or needs consent again, or why its last run did not complete."`
	RunsAs    string       `json:"runs_as" doc:"Whose authority it runs on."`
	MayChange bool         `json:"may_change" doc:"Whether you may."`
	NextRunAt *time.Time   `json:"next_run_at"`
	LastRunID *uuid.UUID   `json:"last_run_id"`
	Revision  int32        `json:"revision"`
	URL       string       `json:"url" doc:"Its page, where the owner of a watch consents."`
	CreatedAt time.Time    `json:"created_at"`

	ConnectionID *uuid.UUID `json:"connection_id,omitzero" doc:"The account that a watch reads."`
	Report       Report     `json:"report,omitzero" enum:"changes,always"`
}

func isWatch(row *db.Routine) bool { return row.ConnectionID != nil }

// isLive reports whether a routine still has its authority, whether or not it is paused.
func isLive(row *db.Routine) bool { return row.Status == Active || row.Status == Paused }

func pathOf(row *db.Routine) string { return kindOf(row).Path + "/" + row.ID.String() }

// auditName names a routine in the audit log. A watch's name is private to its owner, and other people read the log.
func auditName(row *db.Routine) string {
	if isWatch(row) {
		return "a watch over their own account"
	}
	return row.Name
}

// mayChange reports whether an actor who sees a routine may also change it. Only its owner sees a watch.
func mayChange(actor op.Actor, row *db.Routine) bool {
	isOwn := row.UserID == actor.UserID
	return isWatch(row) || actor.Can(op.AgentsEdit) || (isOwn && actor.Can(op.AgentsRun))
}

func (s *Service) list(ctx context.Context, r *op.Request, kind Kind, page op.Page) (op.List[Routine], error) {
	all, err := s.read(ctx, r.Actor, kind, nil)
	if err != nil {
		return op.List[Routine]{}, err
	}
	rows := op.PageOf(page, all)
	items := op.Map(rows.Items, func(row db.ListRoutinesRow) Routine { return s.show(r.Actor, row) })
	return op.List[Routine]{Items: items, Total: rows.Total}, nil
}

func (s *Service) get(ctx context.Context, r *op.Request, kind Kind, in op.ByID) (Routine, error) {
	row, err := s.find(ctx, r.Actor, kind, in.ID)
	if err != nil {
		return Routine{}, err
	}
	return s.show(r.Actor, row), nil
}

// read returns the routines of a kind that the actor sees, or with onlyID at most that routine. It first disables any
// routine that has lost its authority, so that the statuses are current.
func (s *Service) read(ctx context.Context, actor op.Actor, kind Kind, onlyID *uuid.UUID) ([]db.ListRoutinesRow, error) {
	if _, err := s.authorityChecks.Get(ctx, actor.OrganizationID); err != nil {
		return nil, err
	}
	filter := db.ListRoutinesParams{
		OrganizationID: actor.OrganizationID,
		Among:          actor.AgentIDs,
		Principals:     actor.Principals(),
		OnlyID:         onlyID,
	}
	if kind.Path == Watches.Path {
		filter.OwnerID = &actor.UserID
	}
	rows, err := s.DB.ListRoutines(ctx, filter)
	if err != nil {
		return nil, fmt.Errorf("list routines: %w", err)
	}
	return rows, nil
}

func (s *Service) find(ctx context.Context, actor op.Actor, kind Kind, id uuid.UUID) (db.ListRoutinesRow, error) {
	rows, err := s.read(ctx, actor, kind, &id)
	if err != nil {
		return db.ListRoutinesRow{}, err
	}
	if len(rows) == 0 {
		return db.ListRoutinesRow{}, fault.Missing(kind.noun)
	}
	return rows[0], nil
}

func (s *Service) show(reader op.Actor, listed db.ListRoutinesRow) Routine {
	row := &listed.Routine
	shown := Routine{
		ID:           row.ID,
		Name:         row.Name,
		AgentID:      row.AgentID,
		AgentName:    listed.AgentName,
		When:         whenOf(row),
		Status:       row.Status,
		Error:        row.Error,
		RunsAs:       row.Creator,
		MayChange:    mayChange(reader, row),
		NextRunAt:    row.NextRunAt,
		LastRunID:    row.LastRunID,
		Revision:     row.Revision,
		URL:          s.PublicURL + pathOf(row),
		CreatedAt:    row.CreatedAt,
		ConnectionID: row.ConnectionID,
		Report:       row.Report,
	}
	if row.ScheduleFailed && row.Status == Active {
		shown.Error = scheduleFailure
	}
	// A routine with an unreadable prompt is still shown, so that someone can replace the prompt.
	prompt, err := s.open(row, promptField, row.Prompt)
	if err != nil {
		shown.Error = i18n.FromError(err)
	}
	shown.Prompt = prompt
	return shown
}

// changeLocked locks a routine that the actor may change, and commits an operation's change to it.
func (s *Service) changeLocked(
	ctx context.Context, r *op.Request, kind Kind, id uuid.UUID, change func(*store.Tx, *db.Routine) error,
) error {
	if _, err := s.find(ctx, r.Actor, kind, id); err != nil {
		return err
	}
	return r.Commit(ctx, func(tx *store.Tx) error {
		row, err := tx.LockRoutine(ctx, id)
		if err != nil {
			return store.OrMissing(err, kind.noun)
		}
		r.About(id, "%s", auditName(&row))
		if !mayChange(r.Actor, &row) {
			return fault.New(fault.Forbidden, "routine.not_yours", "Scope", op.AgentsEdit)
		}
		return change(tx, &row)
	})
}

func (s *Service) delete(ctx context.Context, r *op.Request, kind Kind, in op.ByID) (op.Nothing, error) {
	err := s.changeLocked(ctx, r, kind, in.ID, func(tx *store.Tx, _ *db.Routine) error {
		if err := tx.DeleteRoutine(ctx, in.ID); err != nil {
			return fmt.Errorf("delete the routine: %w", err)
		}
		return tx.Signal(ctx, flow.ScheduleRoutine, flow.Changed, in.ID)
	})
	return op.Nothing{}, err
}
