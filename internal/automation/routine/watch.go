package routine

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// Report says when a watch tells its owner.
type Report = db.WatchReport

// The choices.
const (
	Changes Report = "changes"
	Always  Report = "always"
)

// noChange is what a model answers when it has nothing to report.
const noChange = "NO_CHANGE"

// NewWatch is the input of CreateWatch.
type NewWatch struct {
	NewRoutine
	ConnectionID uuid.UUID `json:"connection_id" doc:"One of your own accounts. The watch gets its read-only tools, in place of the agent's."`
	Report       Report    `json:"report,omitzero" enum:"changes,always" default:"changes"`
}

// WatchChange is the input of UpdateWatch.
type WatchChange struct {
	RoutineChange
	Report Report `json:"report,omitzero" enum:"changes,always"`
}

// WatchConsent is the input of Consent.
type WatchConsent struct {
	ID       uuid.UUID `json:"id" path:"id"`
	Revision int32     `json:"revision" doc:"That of the watch as you read it."`
}

// The operations that write a watch. What its owner saves in person has their consent. What anyone else saves waits for it.
var (
	CreateWatch = op.Operation[NewWatch, Routine]{
		Name: "create_watch", Route: "POST /watches", Status: http.StatusCreated, Needs: needsOwnAccounts,
		Summary: "Have an agent read one of your own accounts on a schedule, and report. This needs agents:run too.",
		Tool: &op.Tool{
			Description: "Prepare a watch over an account from list_my_connections. It does nothing until the person opens " +
				"its url and consents, so give them that link.",
		},
	}
	UpdateWatch = op.Operation[WatchChange, Routine]{
		Name: "update_watch", Route: "PATCH /watches/{id}", Needs: needsOwnAccounts,
		Summary: "Change, pause or resume a watch. A new prompt or schedule needs your consent again, unless you give it in person.",
		Tool: &op.Tool{
			Destructive: true, Idempotent: true,
			Description: "Change, pause or resume a watch. After a new prompt or schedule it stops until the person consents " +
				"again at its url.",
		},
	}
	Consent = op.Operation[WatchConsent, Routine]{
		Name: "consent_to_watch", Route: "POST /watches/{id}/consent", Needs: needsOwnAccounts, Access: op.InPerson,
		Summary: "Let a watch read your account while you are away, until you next sign in to that account.",
	}
)

func (s *Service) createWatch(ctx context.Context, r *op.Request, in NewWatch) (Routine, error) {
	row := &db.Routine{ConnectionID: &in.ConnectionID, Report: cmp.Or(in.Report, Changes)}
	return s.add(ctx, r, in.NewRoutine, row, func(tx *store.Tx, row *db.Routine) error { return s.applyConsent(ctx, tx, r.Actor, row) })
}

func (s *Service) updateWatch(ctx context.Context, r *op.Request, in WatchChange) (Routine, error) {
	return s.changeWatch(ctx, r, in.ID, func(tx *store.Tx, row *db.Routine) error {
		row.Report = cmp.Or(in.Report, row.Report)
		substantial, err := s.applyChange(row, in.RoutineChange)
		if err == nil && (substantial || (r.Actor.Kind == op.Person && in.Prompt != nil)) {
			err = s.applyConsent(ctx, tx, r.Actor, row)
		}
		applyPause(row, in.IsPaused)
		return err
	})
}

func (s *Service) consent(ctx context.Context, r *op.Request, in WatchConsent) (Routine, error) {
	return s.changeWatch(ctx, r, in.ID, func(tx *store.Tx, row *db.Routine) error {
		if row.Revision != in.Revision {
			return fault.New(fault.Conflict, "routine.watch_changed")
		}
		return s.applyConsent(ctx, tx, r.Actor, row)
	})
}

func (s *Service) changeWatch(ctx context.Context, r *op.Request, id uuid.UUID, change func(*store.Tx, *db.Routine) error) (Routine, error) {
	if err := s.changeLocked(ctx, r, Watches, id, func(tx *store.Tx, row *db.Routine) error {
		if err := change(tx, row); err != nil {
			return err
		}
		return reschedule(ctx, tx, row)
	}); err != nil {
		return Routine{}, err
	}
	return s.get(ctx, r, Watches, op.ByID{ID: id})
}

// applyConsent takes a person's for the account as it is now, and leaves the watch waiting for it if the actor is none.
func (s *Service) applyConsent(ctx context.Context, tx *store.Tx, actor op.Actor, row *db.Routine) error {
	account, err := connection.Personal.Find(ctx, tx.Queries, actor, *row.ConnectionID)
	if err != nil {
		return err
	}
	row.Error = i18n.Message{}
	switch {
	case actor.Kind != op.Person:
		row.Status = AwaitingConsent
	case row.Status != Paused:
		row.Status = Active
		fallthrough
	default:
		row.ConsentedGeneration = account.Generation
	}
	return s.takeOver(ctx, tx, actor, row)
}

// withLastReport adds to a watch's prompt what the model needs to tell a change.
func withLastReport(prompt, lastReport string) string {
	return prompt + "\n\nThis is a recurring check. Your last report follows. If nothing that it covers has changed, answer with only " + noChange +
		". Otherwise say what has changed, and then how things stand now.\n\n" + lastReport
}

// isNews is false for the answer that says that there is none, however a model dresses it, and for a repeat.
func isNews(report, last string) bool {
	return report != last && !strings.EqualFold(strings.Trim(report, " \n.*`\"'"), noChange)
}
