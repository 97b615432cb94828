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

// Report says when a watch notifies its owner.
type Report = db.WatchReport

// A watch reports only when something has changed, or after every run.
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

// The operations that write a watch. A watch that its owner saves in person has the owner's consent. A watch that a key,
// a client or an agent saves waits for that consent.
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
		Summary: "Change, pause or resume a watch. A new prompt or schedule needs your consent again, " +
			"unless you give it in person.",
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
	return s.add(ctx, r, in.NewRoutine, row, s.applyConsent)
}

func (s *Service) updateWatch(ctx context.Context, r *op.Request, in WatchChange) (Routine, error) {
	return s.changeAndReschedule(ctx, r, Watches, in.ID, func(tx *store.Tx, row *db.Routine) error {
		row.Report = cmp.Or(in.Report, row.Report)
		substantial, err := s.applyChange(row, in.RoutineChange)
		if err != nil {
			return err
		}
		// An owner who saves the prompt in person consents, even if the prompt is unchanged.
		ownerSavedPrompt := r.Actor.Kind == op.Person && in.Prompt != nil
		if substantial || ownerSavedPrompt {
			if err := s.applyConsent(ctx, tx, r.Actor, row); err != nil {
				return err
			}
		}
		applyPause(row, in.IsPaused)
		return nil
	})
}

func (s *Service) consent(ctx context.Context, r *op.Request, in WatchConsent) (Routine, error) {
	return s.changeAndReschedule(ctx, r, Watches, in.ID, func(tx *store.Tx, row *db.Routine) error {
		if row.Revision != in.Revision {
			return fault.New(fault.Conflict, "routine.watch_changed")
		}
		return s.applyConsent(ctx, tx, r.Actor, row)
	})
}

// applyConsent records the owner's consent to a watch, for the account's current sign-in. If the actor is not the owner
// in person, it leaves the watch waiting for consent.
func (s *Service) applyConsent(ctx context.Context, tx *store.Tx, actor op.Actor, row *db.Routine) error {
	account, err := connection.Personal.Find(ctx, tx.Queries, actor, *row.ConnectionID)
	if err != nil {
		return err
	}
	row.Error = i18n.Message{}
	if actor.Kind == op.Person {
		row.ConsentedGeneration = account.Generation
		if row.Status != Paused {
			row.Status = Active
		}
	} else {
		row.Status = AwaitingConsent
	}
	return s.takeOver(ctx, tx, actor, row)
}

// withLastReport adds the last report to a watch's prompt, so that the model can tell what has changed.
func withLastReport(prompt, lastReport string) string {
	return prompt + "\n\nThis is a recurring check. Your last report follows. " +
		"If nothing that it covers has changed, answer with only " + noChange +
		". Otherwise say what has changed, and then how things stand now.\n\n" + lastReport
}

// isNews reports whether a report says something new. A repeat of the last report does not. Nor does the answer
// noChange, whatever quotes or emphasis a model puts around it.
func isNews(report, lastReport string) bool {
	saysNoChange := strings.EqualFold(strings.Trim(report, " \n.*`\"'"), noChange)
	return report != lastReport && !saysNoChange
}
