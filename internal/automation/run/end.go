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
	if err := s.Calls.WithdrawAll(ctx, tx, end.Run, withdrawalReason); err != nil {
		return false, err
	}
	if end.Routine != nil {
		if err := event.Publish(ctx, s.Events, tx, RoutineRunEnded{End: end}); err != nil {
			return false, err
		}
	}
	return true, nil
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
		return wakeRun(ctx, tx, in.ID)
	})
	if err != nil {
		return Run{}, err
	}
	return s.get(ctx, r, RunWait{ID: in.ID})
}

// wakeRun tells a run's workflow, and any request that waits for the run, that the run was changed from outside.
func wakeRun(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	if err := tx.Announce(ctx, id.String()); err != nil {
		return err
	}
	return tx.WakeAll(ctx, flow.AgentRun, id)
}
