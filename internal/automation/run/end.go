package run

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// End is how a run ended.
type End struct {
	Run     uuid.UUID
	Routine *uuid.UUID
	Status  Status
	Error   i18n.Message
	// Output is set if the run has a final text.
	Output *string
}

// RoutineRunEnded is published in the transaction that ends a run which a routine started.
type RoutineRunEnded struct{ End }

// finish ends a run and withdraws its unsent calls. It reports false if the run had already ended.
func (s *Service) finish(ctx context.Context, tx *store.Tx, end End) (bool, error) {
	ended, err := tx.EndRun(ctx, end.Status, end.Error, end.Run)
	if err != nil {
		return false, fmt.Errorf("end the run: %w", err)
	}
	if ended == 0 {
		return false, nil
	}
	const everyService = ""
	if _, err := tx.StopAwaiting(ctx, end.Run, everyService); err != nil {
		return false, fmt.Errorf("end the run's waits for accounts: %w", err)
	}
	if err := s.withdrawCalls(ctx, tx, end.Run); err != nil {
		return false, err
	}
	if end.Routine != nil {
		if err := event.Publish(ctx, s.Events, tx, RoutineRunEnded{End: end}); err != nil {
			return false, err
		}
	}
	return true, nil
}

// WithdrawCalls withdraws an ended run's unsent calls once more, since an attempt that was under way when the run ended
// may have made another call.
func (s *Service) WithdrawCalls(ctx context.Context, id uuid.UUID) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error { return s.withdrawCalls(ctx, tx, id) })
}

func (s *Service) withdrawCalls(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	// No attempt stores anything for a run that has ended, and a use without its call would be shown as never sent.
	if err := tx.LinkUsesToCalls(ctx, id); err != nil {
		return fmt.Errorf("note the calls that the run has made: %w", err)
	}
	return s.Calls.WithdrawAll(ctx, tx, id, withdrawalReason)
}

// GiveUp fails a run that Sluice cannot take further, and tells someone. It does nothing to a run that has ended.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	row, err := s.DB.Run(ctx, id)
	if store.NoRows(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the run: %w", err)
	}
	end := End{Run: id, Routine: row.Run.RoutineID, Status: Failed, Error: i18n.New("run.given_up")}
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		wasOpen, err := s.finish(ctx, tx, end)
		if err != nil || !wasOpen {
			return err
		}
		// Any stored output is only the start of a turn.
		if err := tx.SetRunOutput(ctx, nil, id); err != nil {
			return fmt.Errorf("clear the run's preview: %w", err)
		}
		if err := tx.Announce(ctx, id.String()); err != nil {
			return err
		}
		if end.Routine != nil {
			// The routine tells its member.
			return nil
		}
		return s.notifyOfFailure(ctx, tx, &row.Conversation, end)
	})
}

// notifyOfFailure tells a run's person that the run has failed. A service account has nobody to tell, so the
// administrators hear of its runs.
func (s *Service) notifyOfFailure(ctx context.Context, tx *store.Tx, conversation *db.Conversation, end End) error {
	notice := notify.Notice{
		Kind:         notify.WorkFailed,
		Organization: conversation.OrganizationID,
		Members:      []uuid.UUID{conversation.UserID},
		Private:      conversation.Private,
		Path:         Path(end.Run),
		Title:        i18n.New("run.given_up_title", "Agent", conversation.AgentName),
		Body:         end.Error,
	}
	member, err := tx.UserByID(ctx, conversation.UserID)
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("read the run's member: %w", err)
	}
	if member.ServiceAccount && !conversation.Private {
		notice.Roles = identity.Administrators()
	}
	return s.Notices.Send(ctx, tx, notice)
}

// Cancel ends a run.
var Cancel = op.Operation[op.ByID, Run]{
	Name: "cancel_run", Route: "POST /runs/{id}/cancel", Needs: []op.Permission{op.AgentsRun},
	Summary: "End a run, and withdraw its calls that have not been sent. " +
		"It must be yours, unless you decide everybody's calls.",
}

func (s *Service) cancel(ctx context.Context, r *op.Request, in op.ByID) (Run, error) {
	row, err := s.find(ctx, r.Actor, in.ID)
	if err != nil {
		return Run{}, err
	}
	if !owns(r.Actor, &row.Conversation) && !r.Actor.DecidesAll {
		return Run{}, fault.New(fault.Forbidden, "run.may_not_cancel")
	}
	r.About(in.ID, "a run of %s for %s", row.Conversation.AgentName, row.Run.Starter)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		wasOpen, err := s.finish(ctx, tx, End{
			Run:     in.ID,
			Routine: row.Run.RoutineID,
			Status:  Cancelled,
			Error:   i18n.New("run.cancelled_by", "Caller", r.Actor.Label),
		})
		if err != nil {
			return err
		}
		if !wasOpen {
			return fault.New(fault.Conflict, "run.too_late")
		}
		return signalRun(ctx, tx, in.ID, flow.Cancelled)
	})
	if err != nil {
		return Run{}, err
	}
	return s.get(ctx, r, RunWait{ID: in.ID})
}

// signalRun tells a run's workflow, and any request that waits for the run, that the run was changed from outside.
func signalRun(ctx context.Context, tx *store.Tx, id uuid.UUID, signal flow.Signal) error {
	if err := tx.Announce(ctx, id.String()); err != nil {
		return err
	}
	return tx.Signal(ctx, flow.AgentRun, signal, id)
}
