package run

import (
	"context"
	"errors"
	"fmt"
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

// recheckInterval is how often a waiting run is checked even though nothing has woken it.
const recheckInterval = 10 * time.Minute

// attempt is one try at taking an open run further. Any number of attempts may run at once, and any may die.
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

// attemptFunc takes a run further. It returns how long the workflow should wait before the next attempt.
type attemptFunc func(*attempt, context.Context) (time.Duration, error)

// advance makes one attempt on a run. If the attempt is refused, or the run has lost its authority, the run ends with
// the refusal's message. Any other error is returned, and the workflow tries again.
func (s *Service) advance(ctx context.Context, id uuid.UUID, work attemptFunc) (flow.Step, error) {
	row, err := s.DB.Run(ctx, id)
	deleted := store.NoRows(err)
	if err != nil && !deleted {
		return flow.Step{}, fmt.Errorf("read the run: %w", err)
	}
	if deleted || row.Run.EndedAt != nil {
		// An attempt that was under way when the run ended may have made one more call.
		err := s.DB.Transact(ctx, func(tx *store.Tx) error { return s.Calls.WithdrawAll(ctx, tx, id, withdrawalReason) })
		return flow.Step{Done: true}, err
	}

	a := &attempt{
		Service:      s,
		sealer:       s.sealerFor(row.Run.OrganizationID, id),
		run:          &row.Run,
		conversation: &row.Conversation,
	}
	var wait time.Duration
	err = a.load(ctx)
	if err == nil {
		wait, err = work(a, ctx)
	}
	refusal, refused := errors.AsType[*fault.Error](err)
	if refused && refusal.Code != fault.Unavailable {
		return flow.Step{}, a.endWithRefusal(ctx, refusal)
	}
	return flow.Step{Wait: min(wait, recheckInterval)}, err
}

// endWithRefusal ends the run, with the status that fits the refusal.
func (a *attempt) endWithRefusal(ctx context.Context, refusal *fault.Error) error {
	status := Failed
	switch refusal.Code {
	case fault.BudgetExceeded:
		status = BudgetExceeded
	case fault.Unauthenticated, fault.Forbidden:
		status = Cancelled
	}
	return a.change(ctx, func(ctx context.Context, tx *store.Tx) error {
		return a.end(ctx, tx, status, refusal.Message, nil)
	})
}

// load notes that the run has been seen, and reads the run's current authority and its spec. It refuses if the run's
// starter may no longer run the agent.
func (a *attempt) load(ctx context.Context) error {
	if err := a.DB.SeeRun(ctx, a.run.ID); err != nil {
		return fmt.Errorf("mark the run as seen: %w", err)
	}
	actor, err := identity.Authority(ctx, a.DB.Queries, op.Run, a.run.ID, a.run.OrganizationID)
	if err != nil {
		return err
	}
	a.actor = actor
	_, err = a.Agents.Find(ctx, a.DB.Queries, actor, a.conversation.AgentID)
	if fault.Is(err, fault.NotFound) || !actor.Can(op.AgentsRun) {
		return fault.New(fault.Forbidden, "run.access_lost")
	}
	if err != nil {
		return err
	}
	a.spec, err = agent.SpecOf(actor.PinnedAgent)
	if err != nil {
		return err
	}
	// The change that woke the run may have happened a moment ago in another process.
	return a.DB.RefreshCaches(ctx)
}

// change commits an edit of the run in a transaction of its own. See revise for when the edit is skipped.
func (a *attempt) change(ctx context.Context, edit func(context.Context, *store.Tx) error) error {
	return a.commit(ctx, func(ctx context.Context, tx *store.Tx) error { return a.revise(ctx, tx, edit) })
}

// revise locks the run, applies an edit, and announces the change to any request that waits for the run. It does
// nothing if the run has ended, or if another attempt has stored a turn since this attempt began.
func (a *attempt) revise(ctx context.Context, tx *store.Tx, edit func(context.Context, *store.Tx) error) error {
	revised, err := tx.ReviseRun(ctx, a.run.ID, a.run.Steps)
	if err != nil {
		return fmt.Errorf("lock the run: %w", err)
	}
	if revised == 0 {
		return nil
	}
	if err := edit(ctx, tx); err != nil {
		return err
	}
	return tx.Announce(ctx, a.run.ID.String())
}

// commit runs a transaction even if ctx is cancelled, and retries it while Postgres is down. Neither event may lose
// work that has been paid for.
func (a *attempt) commit(ctx context.Context, write func(context.Context, *store.Tx) error) error {
	return store.RetryWhileDatabaseDown(context.WithoutCancel(ctx), a.Calls.Draining(), func(ctx context.Context) error {
		return a.DB.Transact(ctx, func(tx *store.Tx) error { return write(ctx, tx) })
	})
}

// end stores the run's output, which may be nil, and ends the run.
func (a *attempt) end(ctx context.Context, tx *store.Tx, status Status, reason i18n.Message, output *string) error {
	if err := tx.SetRunOutput(ctx, a.seal(outputField, output), a.run.ID); err != nil {
		return fmt.Errorf("store the run's output: %w", err)
	}
	end := End{Run: a.run.ID, Routine: a.run.RoutineID, Status: status, Error: reason, Output: output}
	if _, err := a.finish(ctx, tx, end); err != nil {
		return err
	}
	if a.run.AwaitsBudgetSince == nil {
		return nil
	}
	return a.wakeNextInLine(ctx, tx)
}

// whileOpen returns a context that is also cancelled, within a second, when the run ends.
func (a *attempt) whileOpen(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		polls := time.Tick(pollInterval)
		for {
			select {
			case <-ctx.Done():
				return
			case <-polls:
			}
			if open, err := a.DB.RunIsOpen(ctx, a.run.ID); err == nil && !open {
				return
			}
		}
	}()
	return ctx, cancel
}
