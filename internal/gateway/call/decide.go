package call

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Decision is the input of Decide.
type Decision struct {
	ID           uuid.UUID `json:"id" path:"id"`
	Approved     bool      `json:"approved"`
	Note         string    `json:"note,omitzero" maxLength:"2000" doc:"A rejection's note reaches the model."`
	AllowMinutes int32     `json:"allow_minutes,omitzero" minimum:"0" doc:"Also let this caller use this tool unasked for so long, up to the approval's max_allow_minutes."`
}

// Decisions is the input of DecideSeveral.
type Decisions struct {
	IDs      []uuid.UUID `json:"ids" minItems:"1" maxItems:"100"`
	Approved bool        `json:"approved"`
	Note     string      `json:"note,omitzero" maxLength:"2000"`
}

// Decided is what came of one of several decisions.
type Decided struct {
	ID     uuid.UUID    `json:"id"`
	Status Status       `json:"status,omitzero" doc:"The call's, if the decision counted."`
	Error  *fault.Error `json:"error,omitzero"`
}

// The operations that decide.
var (
	Decide = op.Operation[Decision, Approval]{
		Name: "decide_approval", Route: "POST /approvals/{id}", Needs: needsDecide,
		Summary: "Approve or reject a held call. It runs once its quorum has approved, and ends at the first rejection.",
	}
	DecideSeveral = op.Operation[Decisions, op.List[Decided]]{
		Name: "decide_approvals", Route: "POST /approvals", Needs: needsDecide,
		Summary: "Approve or reject several held calls. One that is refused does not stop the rest.",
	}
)

var errAgentCannotDecide = fault.New(fault.Forbidden, "call.own_gate")

func (s *Service) decide(ctx context.Context, r *op.Request, in Decision) (Approval, error) {
	if _, err := s.applyDecision(ctx, r, in); err != nil {
		return Approval{}, err
	}
	return s.approval(ctx, r.Actor, in.ID)
}

func (s *Service) decideSeveral(ctx context.Context, r *op.Request, in Decisions) (list op.List[Decided], _ error) {
	if r.Actor.MayBeAnAgent() {
		return list, errAgentCannotDecide
	}
	for _, id := range in.IDs {
		row, err := s.applyDecision(ctx, r, Decision{ID: id, Approved: in.Approved, Note: in.Note})
		decided := Decided{ID: id}
		if refusal, refused := errors.AsType[*fault.Error](err); refused {
			decided.Error = refusal
		} else if err != nil {
			return list, err
		} else {
			decided.Status = row.Status
		}
		list.Items, list.Total = append(list.Items, decided), list.Total+1
	}
	return list, nil
}

// findToDecide refuses with the reason someone who sees a call and has no say in it.
func (s *Service) findToDecide(ctx context.Context, actor op.Actor, id uuid.UUID, thing string, may func(op.Actor, *db.Call) bool) (db.Call, error) {
	if actor.MayBeAnAgent() {
		return db.Call{}, errAgentCannotDecide
	}
	row, err := s.find(ctx, actor, id, thing, func(actor op.Actor, row *db.Call) bool { return may(actor, row) || isOwn(actor, row) })
	if err == nil && !may(actor, &row) {
		err = fault.New(fault.Forbidden, "call.own_call")
	}
	return row, err
}

func (s *Service) applyDecision(ctx context.Context, r *op.Request, in Decision) (db.Call, error) {
	row, err := s.findToDecide(ctx, r.Actor, in.ID, "approval", func(actor op.Actor, row *db.Call) bool { return mayReview(actor, row) && mayDecide(actor, row) })
	if err != nil {
		return row, err
	}
	switch in.Note = strings.TrimSpace(in.Note); {
	case !in.Approved:
		r.About(row.ID, "rejected %s", auditSubject(&row))
	case in.AllowMinutes > 0:
		r.About(row.ID, "approved %s, and allowed its tool for %d minutes", auditSubject(&row), in.AllowMinutes)
	default:
		r.About(row.ID, "approved %s", auditSubject(&row))
	}
	return s.commitChange(ctx, r, row, func(tx *store.Tx) (int64, error) {
		if !in.Approved {
			return tx.DecideCall(ctx, db.DecideCallParams{
				ID: row.ID, Status: Rejected, DecidedBy: r.Actor.Label.String(), SealedNote: s.sealNote(&row, in.Note), Error: reasonRejected,
			})
		}
		held, err := tx.LockHeldCall(ctx, row.ID)
		if store.NoRows(err) {
			return 0, nil
		} else if err != nil {
			return 0, err
		}
		return s.recordVote(ctx, tx, r.Actor, &held, in)
	})
}
