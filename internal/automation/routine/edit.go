package routine

import (
	"context"
	"fmt"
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
		Summary: "Change, pause or resume a routine. With a new prompt or schedule, or after it was " +
			"disabled, it runs on your authority.",
		Tool: &op.Tool{
			Destructive: true, Idempotent: true,
			Description: "Change, pause or resume a routine, and keep the fields that you leave out.",
		},
	}
)

func (s *Service) create(ctx context.Context, r *op.Request, in NewRoutine) (Routine, error) {
	return s.add(ctx, r, in, &db.Routine{}, s.takeOver)
}

// authorizeFunc gives a routine the authority of an actor to run on.
type authorizeFunc func(ctx context.Context, tx *store.Tx, actor op.Actor, row *db.Routine) error

// add fills in the row of a new routine or watch, and stores it.
func (s *Service) add(
	ctx context.Context, r *op.Request, in NewRoutine, row *db.Routine, authorize authorizeFunc,
) (Routine, error) {
	row.ID = store.NewID()
	row.OrganizationID = r.Actor.OrganizationID
	row.AgentID = in.AgentID
	row.Status = Active
	row.CreatedAt = time.Now()
	// A cron expression without a zone is in UTC. An interval fires at the same moments in any zone, so it can take the
	// actor's zone.
	if in.Interval != "" {
		zone, err := run.DefaultZone(ctx, s.DB.Queries, r.Actor)
		if err != nil {
			return Routine{}, fmt.Errorf("read the default time zone: %w", err)
		}
		row.Zone = zone
	}
	if _, err := s.applyChange(row, RoutineChange{Name: &in.Name, Prompt: &in.Prompt, When: in.When}); err != nil {
		return Routine{}, err
	}
	r.About(row.ID, "%s", auditName(row))
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if err := checkRoomForRoutine(ctx, tx, row.OrganizationID); err != nil {
			return err
		}
		if err := authorize(ctx, tx, r.Actor, row); err != nil {
			return err
		}
		return reschedule(ctx, tx, row)
	})
	if err != nil {
		return Routine{}, err
	}
	return s.get(ctx, r, kindOf(row), op.ByID{ID: row.ID})
}

// checkRoomForRoutine refuses an organization that has reached its limit. It takes a lock for the rest of the
// transaction, so that requests at the same moment cannot overrun the limit.
func checkRoomForRoutine(ctx context.Context, tx *store.Tx, organization uuid.UUID) error {
	if err := tx.Lock(ctx, "routines of "+organization.String()); err != nil {
		return fmt.Errorf("lock the organization's routines: %w", err)
	}
	count, err := tx.CountRoutines(ctx, organization)
	if err != nil {
		return fmt.Errorf("count the organization's routines: %w", err)
	}
	if count >= maxPerOrganization {
		return fault.New(fault.Conflict, "routine.too_many")
	}
	return nil
}

// applyChange applies a change to a row. It reports whether the change is substantial: a new prompt or a new schedule.
func (s *Service) applyChange(row *db.Routine, in RoutineChange) (substantial bool, _ error) {
	var problems fault.Fields
	if in.Name != nil {
		row.Name = strings.TrimSpace(*in.Name)
		if row.Name == "" {
			problems.Add("name", "routine.name_empty")
		}
	}
	promptChanged := false
	if in.Prompt != nil {
		// An unreadable prompt counts as empty, and is replaced like any other.
		oldPrompt, _ := s.open(row, promptField, row.Prompt)
		prompt := strings.TrimSpace(*in.Prompt)
		if prompt == "" {
			problems.Add("prompt", "routine.prompt_empty")
		} else if prompt != oldPrompt {
			promptChanged = true
			row.Prompt = s.Vault.Seal(place(row, promptField), []byte(prompt))
			row.LastReport = nil
		}
	}
	if err := problems.Err(); err != nil {
		return false, err
	}
	oldSchedule := whenOf(row)
	if err := in.apply(row); err != nil {
		return false, err
	}
	row.Revision++
	return promptChanged || whenOf(row) != oldSchedule, nil
}

// applyPause pauses or resumes a live routine, if paused is given. It leaves any other routine as it is.
func applyPause(row *db.Routine, paused *bool) {
	if paused == nil || !isLive(row) {
		return
	}
	if *paused {
		row.Status = Paused
	} else {
		row.Status = Active
	}
}

func (s *Service) update(ctx context.Context, r *op.Request, in RoutineChange) (Routine, error) {
	return s.changeAndReschedule(ctx, r, Routines, in.ID, func(tx *store.Tx, row *db.Routine) error {
		substantial, err := s.applyChange(row, in)
		if err != nil {
			return err
		}
		reenabled := row.Status == Disabled && in.IsPaused != nil && !*in.IsPaused
		if reenabled {
			row.Status = Active
			row.Error = i18n.Message{}
		}
		applyPause(row, in.IsPaused)
		if !substantial && !reenabled {
			return nil
		}
		// The routine runs as its editor from here on. Otherwise an editor could have a prompt run on the authority of
		// someone who has more.
		return s.takeOver(ctx, tx, r.Actor, row)
	})
}

// changeAndReschedule changes a routine under its lock, saves it, and returns it as changed.
func (s *Service) changeAndReschedule(
	ctx context.Context, r *op.Request, kind Kind, id uuid.UUID, change func(*store.Tx, *db.Routine) error,
) (Routine, error) {
	err := s.changeLocked(ctx, r, kind, id, func(tx *store.Tx, row *db.Routine) error {
		if err := change(tx, row); err != nil {
			return err
		}
		return reschedule(ctx, tx, row)
	})
	if err != nil {
		return Routine{}, err
	}
	return s.get(ctx, r, kind, op.ByID{ID: id})
}

// takeOver makes a routine run as the actor, who must be able to run its agent. A routine that an API key or an MCP
// client sets up, directly or through an agent, stops when that key or client is revoked.
func (s *Service) takeOver(ctx context.Context, tx *store.Tx, actor op.Actor, row *db.Routine) error {
	if !actor.Can(op.AgentsRun) {
		return op.Lacks(op.AgentsRun)
	}
	chosen, err := s.Agents.Find(ctx, tx.Queries, actor, row.AgentID)
	if err != nil {
		return err
	}
	published, err := chosen.PinVersion(ctx, tx.Queries, 0)
	if fault.Is(err, fault.Conflict) {
		return fault.InvalidFrom("agent_id", i18n.FromError(err))
	}
	if err != nil {
		return err
	}
	row.UserID = actor.UserID
	if isWatch(row) {
		// A watch keeps this version. Otherwise whoever publishes next would choose the instructions and the model that
		// read the account.
		row.ConsentedVersion = published.Version
	}
	if isWatch(row) || actor.CredentialKind() == op.Person {
		row.CreatorKind = op.Person
		row.CreatorID = actor.UserID
		row.Creator = actor.Email
		return nil
	}
	row.CreatorKind = actor.CredentialKind()
	row.CreatorID = actor.ID
	row.Creator = actor.Label.String()
	return nil
}
