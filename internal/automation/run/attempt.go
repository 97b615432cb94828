package run

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

// recheckInterval is how often a waiting run is looked at though nothing has woken it.
const recheckInterval = 10 * time.Minute

// attempt is one attempt to take an open run further. Any number may run at once, and any may die.
type attempt struct {
	*Service
	sealer
	run          *db.Run
	conversation *db.Conversation
	// actor is the run itself, with the authority that its starter has now.
	actor op.Actor
	spec  agent.Spec
	// stopRenewing is set once this attempt has claimed the next turn.
	stopRenewing func()
}

// advance has do take a run further. A refusal, from there or for want of authority, ends the run with its words.
func (s *Service) advance(ctx context.Context, id uuid.UUID, do func(*attempt, context.Context) (wait time.Duration, _ error)) (flow.Step, error) {
	row, err := s.DB.Run(ctx, id)
	if err != nil && !store.NoRows(err) {
		return flow.Step{}, err
	}
	if err != nil || row.Run.EndedAt != nil {
		// An attempt that was under way at the end may have made one more call.
		return flow.Step{Done: true}, s.DB.Transact(ctx, func(tx *store.Tx) error { return s.Calls.WithdrawAll(ctx, tx, id, withdrawalReason) })
	}
	w := &attempt{Service: s, sealer: s.sealerFor(row.Run.OrganizationID, id), run: &row.Run, conversation: &row.Conversation}
	var wait time.Duration
	if err = w.load(ctx); err == nil {
		wait, err = do(w, ctx)
	}
	refusal, refused := errors.AsType[*fault.Error](err)
	if !refused || refusal.Code == fault.Unavailable {
		return flow.Step{Wait: min(wait, recheckInterval)}, err
	}
	status := Failed
	switch refusal.Code {
	case fault.BudgetExceeded:
		status = BudgetExceeded
	case fault.Unauthenticated, fault.Forbidden:
		status = Cancelled
	}
	return flow.Step{}, w.change(ctx, func(ctx context.Context, tx *store.Tx) error { return w.end(ctx, tx, status, refusal.Message, nil) })
}

func (w *attempt) load(ctx context.Context) (err error) {
	if err := w.DB.SeeRun(ctx, w.run.ID); err != nil {
		return err
	}
	if w.actor, err = identity.Authority(ctx, w.DB.Queries, op.Run, w.run.ID, w.run.OrganizationID); err != nil {
		return err
	}
	if _, err := w.Agents.Find(ctx, w.DB.Queries, w.actor, w.conversation.AgentID); fault.Is(err, fault.NotFound) || !w.actor.Can(op.AgentsRun) {
		return fault.New(fault.Forbidden, "run.access_lost")
	} else if err != nil {
		return err
	}
	if w.spec, err = agent.SpecOf(w.actor.PinnedAgent); err != nil {
		return err
	}
	// What woke the run may have happened in another process a moment ago.
	return w.DB.RefreshCaches(ctx)
}

// change commits an edit unless the run has ended or another attempt has taken a turn, and tells those who follow it.
func (w *attempt) change(ctx context.Context, edit func(context.Context, *store.Tx) error) error {
	return w.commit(ctx, func(ctx context.Context, tx *store.Tx) error { return w.revise(ctx, tx, edit) })
}

func (w *attempt) revise(ctx context.Context, tx *store.Tx, edit func(context.Context, *store.Tx) error) error {
	if current, err := tx.ReviseRun(ctx, w.run.ID, w.run.Steps); current == 0 {
		return err
	}
	if err := edit(ctx, tx); err != nil {
		return err
	}
	return tx.Announce(ctx, w.run.ID.String())
}

// commit outlasts ctx and an absent Postgres, since neither may lose what has been paid for.
func (w *attempt) commit(ctx context.Context, write func(context.Context, *store.Tx) error) error {
	return store.RetryWhileDatabaseDown(context.WithoutCancel(ctx), w.Calls.Draining(), func(ctx context.Context) error {
		return w.DB.Transact(ctx, func(tx *store.Tx) error { return write(ctx, tx) })
	})
}

func (w *attempt) end(ctx context.Context, tx *store.Tx, status Status, why i18n.Message, output *string) error {
	if err := tx.SetRunOutput(ctx, w.seal(outputField, output), w.run.ID); err != nil {
		return err
	}
	_, err := w.finish(ctx, tx, End{Run: w.run.ID, Routine: w.run.RoutineID, Status: status, Error: why, Output: output})
	if err != nil || w.run.AwaitsBudgetSince == nil {
		return err
	}
	return w.wakeNextInLine(ctx, tx)
}

// whileOpen returns a context that is also cancelled, within a second, when the run ends.
func (w *attempt) whileOpen(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for polls := time.Tick(pollInterval); ; {
			select {
			case <-ctx.Done():
				return
			case <-polls:
			}
			if open, err := w.DB.RunIsOpen(ctx, w.run.ID); err == nil && !open {
				return
			}
		}
	}()
	return ctx, cancel
}
