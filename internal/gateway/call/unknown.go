package call

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
)

// maxRepeats is how often Sluice by itself sends a call again whose tool is safe to repeat.
const maxRepeats = 3

func mayRepeat(row *db.Call) bool {
	return row.Durable && row.Repeatable && row.Repeats < maxRepeats
}

// Finding is what a person says of a call whose outcome is unknown.
type Finding string

// The findings.
const (
	Done      Finding = "done"
	NotDone   Finding = "not_done"
	SendAgain Finding = "send_again"
)

// Settlement is the input of Settle.
type Settlement struct {
	ID      uuid.UUID `json:"id" path:"id"`
	Outcome Finding   `json:"outcome" enum:"done,not_done,send_again" doc:"send_again holds the call anew, with your approval."`
	Note    string    `json:"note,omitzero" maxLength:"2000"`
}

// The operations on calls whose outcome is unknown.
var (
	ListUnknown = op.Operation[op.Cursor, op.Log[Call]]{
		Name: "list_unknown_calls", Route: "GET /calls/unknown", Needs: needsDecide, ReadOnly: true,
		Summary: "List the calls of unknown outcome that you may settle, newest first.",
	}
	Settle = op.Operation[Settlement, Call]{
		Name: "settle_call", Route: "POST /calls/{id}/settle", Needs: needsDecide,
		Summary: "Say whether a call of unknown outcome took effect, which settles or releases its credits, or have it sent again.",
	}
)

func (s *Service) listUnknown(ctx context.Context, r *op.Request, cursor op.Cursor) (op.Log[Call], error) {
	rows, err := s.db.ListUnknownCalls(ctx, db.ListUnknownCallsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, DecidesAll: r.Actor.DecidesAll, Names: r.Actor.Names(), Among: r.Actor.AgentIDs,
		ManagesCredits: r.Actor.Can(op.CreditsManage), Before: cursor.Before(), PageSize: cursor.Fetch(),
	})
	return s.logFor(r.Actor, cursor, rows), err
}

func (s *Service) settle(ctx context.Context, r *op.Request, in Settlement) (Call, error) {
	row, err := s.findToDecide(ctx, r.Actor, in.ID, "call", func(actor op.Actor, row *db.Call) bool {
		// Its approvers may all have left, and its credits must not stay reserved for ever.
		return mayDecide(actor, row) || (in.Outcome != SendAgain && (row.Price > 0 || isAgentless(row)) && actor.Can(op.CreditsManage) && actor.Reaches(row.AgentID))
	})
	if err != nil {
		return Call{}, err
	}
	if row.Status != OutcomeUnknown {
		return Call{}, fault.New(fault.Conflict, "call.not_unknown", "Status", row.Status)
	}
	in.Note = strings.TrimSpace(in.Note)
	r.About(row.ID, "%s: %s", strings.ReplaceAll(string(in.Outcome), "_", " "), auditSubject(&row))
	row, err = s.commitChange(ctx, r, row, func(tx *store.Tx) (int64, error) {
		settled := db.SettleCallParams{ID: row.ID, SettledBy: r.Actor.Label.String(), SealedNote: s.sealNote(&row, in.Note), Done: in.Outcome == Done}
		switch in.Outcome {
		case SendAgain:
			return s.holdAgain(ctx, tx, r.Actor, row.ID, in.Note)
		case Done:
			settled.Error = i18n.New("call.settled_done")
		default:
			settled.Error = i18n.New("call.settled_not_done")
		}
		return tx.SettleCall(ctx, settled)
	})
	return s.summarize(row), err
}

// holdAgain holds a call again, so that sending it twice takes all that sending it once did.
func (s *Service) holdAgain(ctx context.Context, tx *store.Tx, approver op.Actor, id uuid.UUID, note string) (int64, error) {
	row, err := tx.ReviveCall(ctx, s.approvalTTL, s.remindAfter(), id)
	switch {
	case store.NoRows(err):
		return 0, nil
	case err != nil:
		return 0, err
	case !row.Durable:
		return 0, fault.New(fault.Conflict, "call.arguments_not_stored")
	}
	route, _, err := s.confirmRoute(ctx, tx.Queries, &row)
	if err == nil {
		err = assignApprovers(ctx, tx, &row, route)
	}
	if err == nil {
		_, err = s.recheck(ctx, tx.Queries, &row)
	}
	if change, changed := errors.AsType[*fault.Error](err); changed {
		why := change.Message
		if errors.Is(err, errTooFewApprovers) {
			why = tooFewApprovers // The call may have run, so this must not say that it did not.
		}
		return 0, fault.New(fault.Conflict, "call.cannot_resend", "Cause", why)
	} else if err != nil {
		return 0, err
	}
	if err := tx.DeleteVotes(ctx, id); err != nil {
		return 0, err
	}
	if err := tx.SetCallDialogue(ctx, false, id, nil); err != nil {
		return 0, err
	}
	if _, err := s.recordVote(ctx, tx, approver, &row, Decision{Note: note}); err != nil {
		return 0, err
	}
	if row, err = tx.LockCall(ctx, id); err != nil || row.Status != AwaitingApproval {
		return 1, err
	}
	return 1, s.notifyApprovers(ctx, tx, &row, notify.ApprovalRequested)
}
