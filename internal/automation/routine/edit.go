package routine

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const maxPerOrganization = 1000

// NewRoutine is the input of Create.
type NewRoutine struct {
	AgentID uuid.UUID `json:"agent_id" doc:"One that is published and has a model."`
	Name    string    `json:"name" maxLength:"100"`
	Prompt  string    `json:"prompt" maxLength:"20000"`
	When
}

// RoutineChange is the input of Update.
type RoutineChange struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	ID     uuid.UUID `json:"id" path:"id"`
	Name   *string   `json:"name,omitzero" maxLength:"100"`
	Prompt *string   `json:"prompt,omitzero" maxLength:"20000"`
	When
	IsPaused *bool `json:"is_paused,omitzero" doc:"False also starts a disabled routine again, but no watch."`
}

// The operations that write a routine.
var (
	Create = op.Operation[NewRoutine, Routine]{
		Name: "create_routine", Route: "POST /routines", Status: http.StatusCreated, Needs: needsRun,
		Summary: "Have an agent run a prompt on a schedule, on your authority and without your own accounts.",
		Tool: &op.Tool{
			OpenWorld: true,
			Description: "Have an agent run a prompt on a schedule: a cron_expression, in UTC unless you give a timezone, or " +
				"an interval. Give the person's timezone, whose date each run is told. It has no personal " +
				"accounts: for one of those, use create_watch.",
		},
	}
	Update = op.Operation[RoutineChange, Routine]{
		Name: "update_routine", Route: "PATCH /routines/{id}", Needs: needsRunOrEdit,
		Summary: "Change, pause or resume a routine. With a new prompt or schedule, or after it was disabled, it runs on your authority.",
		Tool: &op.Tool{
			Destructive: true, Idempotent: true,
			Description: "Change, pause or resume a routine, and keep the fields that you leave out.",
		},
	}
)

func (s *Service) create(ctx context.Context, r *op.Request, in NewRoutine) (Routine, error) {
	return s.add(ctx, r, in, &db.Routine{}, func(tx *store.Tx, row *db.Routine) error { return s.takeOver(ctx, tx, r.Actor, row) })
}

// add stores a new routine or watch, once empower has given it an authority to run on.
func (s *Service) add(ctx context.Context, r *op.Request, in NewRoutine, row *db.Routine, empower func(*store.Tx, *db.Routine) error) (Routine, error) {
	row.ID, row.OrganizationID, row.AgentID, row.Status, row.CreatedAt = store.NewID(), r.Actor.OrganizationID, in.AgentID, Active, time.Now()
	// A cron expression without a zone is in UTC. An interval fires at the same moments in any zone.
	if in.Interval != "" {
		zone, err := run.DefaultZone(ctx, s.DB.Queries, r.Actor)
		if err != nil {
			return Routine{}, err
		}
		row.Zone = zone
	}
	if _, err := s.applyChange(row, RoutineChange{Name: &in.Name, Prompt: &in.Prompt, When: in.When}); err != nil {
		return Routine{}, err
	}
	r.About(row.ID, "%s", auditName(row))
	if err := r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "routines of "+row.OrganizationID.String()); err != nil {
			return err
		}
		if count, err := tx.CountRoutines(ctx, row.OrganizationID); err != nil {
			return err
		} else if count >= maxPerOrganization {
			return fault.New(fault.Conflict, "routine.too_many")
		}
		if err := empower(tx, row); err != nil {
			return err
		}
		return reschedule(ctx, tx, row)
	}); err != nil {
		return Routine{}, err
	}
	return s.get(ctx, r, kindOf(row), op.ByID{ID: row.ID})
}

// applyChange applies a change, and reports whether the routine now does something else, or at other times.
func (s *Service) applyChange(row *db.Routine, in RoutineChange) (substantial bool, err error) {
	var problems fault.Fields
	if in.Name != nil {
		if row.Name = strings.TrimSpace(*in.Name); row.Name == "" {
			problems.Add("name", "routine.name_empty")
		}
	}
	if in.Prompt != nil {
		// An unreadable prompt is replaced like any other.
		was, _ := s.open(row, promptField, row.Prompt)
		if prompt := strings.TrimSpace(*in.Prompt); prompt == "" {
			problems.Add("prompt", "routine.prompt_empty")
		} else if prompt != was {
			row.Prompt, row.LastReport, substantial = s.Vault.Seal(place(row, promptField), []byte(prompt)), nil, true
		}
	}
	if err := problems.Err(); err != nil {
		return false, err
	}
	before := whenOf(row)
	if err := in.apply(row); err != nil {
		return false, err
	}
	row.Revision++
	return substantial || whenOf(row) != before, nil
}

// applyPause applies the wish to a routine that has its authority, and leaves any other as it is.
func applyPause(row *db.Routine, wish *bool) {
	switch status := row.Status; {
	case wish == nil:
	case status == Active && *wish:
		row.Status = Paused
	case status == Paused && !*wish:
		row.Status = Active
	}
}

func (s *Service) update(ctx context.Context, r *op.Request, in RoutineChange) (Routine, error) {
	if err := s.changeLocked(ctx, r, Routines, in.ID, func(tx *store.Tx, row *db.Routine) error {
		substantial, err := s.applyChange(row, in)
		if err != nil {
			return err
		}
		if row.Status == Disabled && in.IsPaused != nil && !*in.IsPaused {
			row.Status, row.Error, substantial = Active, i18n.Message{}, true
		}
		// Or an editor could put words in the mouth of someone with more authority.
		if applyPause(row, in.IsPaused); substantial {
			if err := s.takeOver(ctx, tx, r.Actor, row); err != nil {
				return err
			}
		}
		return reschedule(ctx, tx, row)
	}); err != nil {
		return Routine{}, err
	}
	return s.get(ctx, r, Routines, op.ByID{ID: in.ID})
}

// takeOver has a routine run as the actor, who must be able to run its agent. What a key or an MCP client sets up
// ends with it, also through an agent.
func (s *Service) takeOver(ctx context.Context, tx *store.Tx, actor op.Actor, row *db.Routine) error {
	if !actor.Can(op.AgentsRun) {
		return op.Lacks(op.AgentsRun)
	}
	a, err := s.Agents.Find(ctx, tx.Queries, actor, row.AgentID)
	if err != nil {
		return err
	}
	errand, err := a.PinVersion(ctx, tx.Queries, 0)
	if fault.Is(err, fault.Conflict) {
		return fault.InvalidFrom("agent_id", i18n.FromError(err))
	} else if err != nil {
		return err
	}
	row.UserID, row.CreatorKind, row.CreatorID, row.Creator = actor.UserID, op.Person, actor.UserID, actor.Email
	if isWatch(row) {
		// Or whoever publishes next would choose the instructions and the model that read the account.
		row.ConsentedVersion = errand.Version
	} else if actor.CredentialKind() != op.Person {
		row.CreatorKind, row.CreatorID, row.Creator = actor.CredentialKind(), actor.ID, actor.Label.String()
	}
	return nil
}
