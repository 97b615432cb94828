package routine

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/run"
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
	// Disabled has lost the authority that it ran on.
	Disabled Status = "disabled"
	// AwaitingConsent is a watch that its owner has yet to agree to in person.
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

// Kind has the operations that routines and watches have alike.
type Kind struct {
	// Path is that of the list, in the console and under /api/v1.
	Path   string
	noun   string
	List   op.Operation[op.Page, op.List[Routine]]
	Get    op.Operation[op.ByID, Routine]
	Delete op.Operation[op.ByID, op.Nothing]
	RunNow op.Operation[op.ByID, run.Run]
}

var (
	needsRun         = []op.Permission{op.AgentsRun}
	needsRunOrEdit   = []op.Permission{op.AgentsRun, op.AgentsEdit}
	needsOwnAccounts = []op.Permission{op.AccountsUse}
)

// The kinds.
var (
	Routines = newKind("routine", "routines", []op.Permission{op.AgentsView}, needsRunOrEdit, needsRun, routineTools)
	Watches  = newKind("watch", "watches", needsOwnAccounts, needsOwnAccounts, needsOwnAccounts, watchTools)
)

// kindTools offer a kind's operations to models. An operation whose tool is nil is not offered.
type kindTools struct{ list, delete, runNow *op.Tool }

var routineTools = kindTools{
	list: &op.Tool{
		Description: "List the routines: prompts that agents run on a schedule, each with its status and its next run.",
	},
	delete: &op.Tool{
		Destructive: true, Idempotent: true,
		Description: "Delete a routine. Its past runs stay.",
	},
	runNow: &op.Tool{
		Destructive: true, OpenWorld: true,
		Description: "Run a routine once, now. Follow the run with get_run.",
	},
}

var watchTools = kindTools{
	list: &op.Tool{
		Description: "List the person's watches: routines that only read one of their own accounts, and report to them.",
	},
	delete: &op.Tool{
		Destructive: true, Idempotent: true,
		Description: "Delete one of the person's watches.",
	},
}

func newKind(noun, plural string, views, changes, starts []op.Permission, tools kindTools) (k Kind) {
	k.noun, k.Path = noun, "/"+plural
	one := k.Path + "/{id}"
	k.List = op.Operation[op.Page, op.List[Routine]]{
		Name: "list_" + plural, Route: "GET " + k.Path, Needs: views, ReadOnly: true, Summary: "List the " + plural + " that you see, by name.",
		Tool: tools.list,
	}
	k.Get = op.Operation[op.ByID, Routine]{Name: "get_" + noun, Route: "GET " + one, Needs: views, ReadOnly: true, Summary: "Read a " + noun + "."}
	k.Delete = op.Operation[op.ByID, op.Nothing]{
		Name: "delete_" + noun, Route: "DELETE " + one, Status: http.StatusNoContent, Needs: changes, Summary: "Delete a " + noun + ". Its runs stay.",
		Tool: tools.delete,
	}
	k.RunNow = op.Operation[op.ByID, run.Run]{
		Name: "run_" + noun + "_now", Route: "POST " + one + "/run", Status: http.StatusAccepted, Needs: starts,
		Summary: "Run a " + noun + " once, now, on your own authority. This needs agents:run.",
		Tool:    tools.runNow,
	}
	return k
}

func kindOf(row *db.Routine) Kind {
	if isWatch(row) {
		return Watches
	}
	return Routines
}

func isWatch(row *db.Routine) bool { return row.ConnectionID != nil }

func pathOf(row *db.Routine) string { return kindOf(row).Path + "/" + row.ID.String() }

// auditName names a routine in the audit log, which is read by others than the owner of a watch.
func auditName(row *db.Routine) string {
	if isWatch(row) {
		return "a watch over their own account"
	}
	return row.Name
}

func mayChange(actor op.Actor, row *db.Routine) bool {
	return isWatch(row) || actor.Can(op.AgentsEdit) || (row.UserID == actor.UserID && actor.Can(op.AgentsRun))
}

func (s *Service) list(ctx context.Context, r *op.Request, k Kind, page op.Page) (op.List[Routine], error) {
	all, err := s.read(ctx, r.Actor, k, nil)
	rows := op.PageOf(page, all)
	return op.List[Routine]{Items: op.Map(rows.Items, func(row db.ListRoutinesRow) Routine { return s.show(r.Actor, row) }), Total: rows.Total}, err
}

func (s *Service) get(ctx context.Context, r *op.Request, k Kind, in op.ByID) (Routine, error) {
	row, err := s.find(ctx, r.Actor, k, in.ID)
	if err != nil {
		return Routine{}, err
	}
	return s.show(r.Actor, row), nil
}

func (s *Service) read(ctx context.Context, actor op.Actor, k Kind, only *uuid.UUID) ([]db.ListRoutinesRow, error) {
	if _, err := s.reviewed.Get(ctx, actor.OrganizationID); err != nil {
		return nil, err
	}
	filter := db.ListRoutinesParams{OrganizationID: actor.OrganizationID, Among: actor.AgentIDs, Principals: actor.Principals(), OnlyID: only}
	if k.Path == Watches.Path {
		filter.OwnerID = &actor.UserID
	}
	return s.DB.ListRoutines(ctx, filter)
}

func (s *Service) find(ctx context.Context, actor op.Actor, k Kind, id uuid.UUID) (db.ListRoutinesRow, error) {
	rows, err := s.read(ctx, actor, k, &id)
	if len(rows) == 0 {
		return db.ListRoutinesRow{}, cmp.Or[error](err, fault.Missing(k.noun))
	}
	return rows[0], nil
}

func (s *Service) show(reader op.Actor, listed db.ListRoutinesRow) Routine {
	row := &listed.Routine
	shown := Routine{
		ID: row.ID, Name: row.Name, AgentID: row.AgentID, AgentName: listed.AgentName, When: whenOf(row), Status: row.Status, Error: row.Error,
		RunsAs: row.Creator, MayChange: mayChange(reader, row), NextRunAt: row.NextRunAt, LastRunID: row.LastRunID, Revision: row.Revision,
		URL: s.PublicURL + pathOf(row), CreatedAt: row.CreatedAt, ConnectionID: row.ConnectionID, Report: row.Report,
	}
	var unreadable error
	if shown.Prompt, unreadable = s.open(row, promptField, row.Prompt); unreadable != nil {
		shown.Error = i18n.FromError(unreadable)
	}
	return shown
}

// changeLocked runs an operation's change on a routine that the actor may change.
func (s *Service) changeLocked(ctx context.Context, r *op.Request, k Kind, id uuid.UUID, change func(*store.Tx, *db.Routine) error) error {
	if _, err := s.find(ctx, r.Actor, k, id); err != nil {
		return err
	}
	return r.Commit(ctx, func(tx *store.Tx) error {
		row, err := tx.LockRoutine(ctx, id)
		if err != nil {
			return store.OrMissing(err, k.noun)
		}
		if r.About(id, "%s", auditName(&row)); !mayChange(r.Actor, &row) {
			return fault.New(fault.Forbidden, "routine.not_yours", "Scope", op.AgentsEdit)
		}
		return change(tx, &row)
	})
}

func (s *Service) delete(ctx context.Context, r *op.Request, k Kind, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, s.changeLocked(ctx, r, k, in.ID, func(tx *store.Tx, _ *db.Routine) error {
		if err := tx.DeleteRoutine(ctx, in.ID); err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.ScheduleRoutine, in.ID)
	})
}
