package call

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/telemetry"
	"sluice/internal/gateway/agent"
)

// maxRetryAfter bounds how long a server can ask a call to wait.
const maxRetryAfter = time.Hour

// Advance takes a durable call one step, and says where it then stands. Any number of attempts may run at once, and
// any may die: the call is still sent at most once. With lastTry, a refusal that might pass ends the call.
func (s *Service) Advance(ctx context.Context, id uuid.UUID, lastTry bool) (flow.CallState, error) {
	// A server's reply stays counted until it has been sealed and stored.
	ctx, reply := s.budgets.Replies.Open(ctx)
	defer reply.Close()
	row, err := s.readCurrent(ctx, id)
	if err == nil && row.Call.EndedAt == nil {
		lastTry = lastTry || (hasRetryLimit(&row.Call) && row.Now.Sub(row.Call.CreatedAt) >= row.Call.RetryFor)
		switch free, due := stateOf(row).Phase == flow.CallRefused, !row.Call.DueAt.After(row.Now); {
		case row.Call.Status == AwaitingApproval && row.Call.RemindAt != nil && !row.Call.RemindAt.After(row.Now):
			err = s.remind(ctx, &row.Call)
		case row.Call.WaitsFor == waitsForTask && due:
			err = s.followTask(ctx, &row.Call)
		case free && due:
			err = s.dispatch(ctx, &row.Call, lastTry)
		case free && lastTry:
			err = s.endUnsent(ctx, id, Failed, row.Call.Error)
		}
		if err == nil {
			row, err = s.readCurrent(context.WithoutCancel(ctx), id)
		}
	}
	if store.NoRows(err) {
		return flow.CallState{Phase: flow.CallEnded}, nil
	} else if err != nil {
		return flow.CallState{}, err
	}
	if row.Call.EndedAt != nil {
		if wait, err := s.notifyOfEnd(ctx, row); err != nil || wait > 0 {
			return flow.CallState{Phase: flow.CallEnding, Wait: wait}, err
		}
	}
	return stateOf(row), nil
}

func stateOf(row db.CallRow) flow.CallState {
	if row.Call.EndedAt != nil {
		return flow.CallState{Phase: flow.CallEnded}
	}
	state := flow.CallState{Phase: flow.CallRefused, Wait: max(row.Call.DueAt.Sub(row.Now), 0)}
	switch {
	case row.Call.Status == AwaitingApproval:
		state.Phase, state.Wait = flow.CallHeld, max(cmp.Or(row.Call.RemindAt, row.Call.DueAt).Sub(row.Now), 0)
	case row.Call.WaitsFor != "":
		state.Phase = flow.CallParked
	case row.Call.AttemptID != nil:
		state.Phase = flow.CallSending
	case hasRetryLimit(&row.Call):
		state.Wait = min(state.Wait, row.Call.RetryFor)
	}
	return state
}

// dispatch makes one attempt at a call that is free to go, and cancels it if what it was accepted against has changed.
func (s *Service) dispatch(ctx context.Context, row *db.Call, lastTry bool) error {
	err := s.attemptSend(ctx, row, lastTry)
	if change, ok := errors.AsType[*fault.Error](err); ok {
		return s.endUnsent(ctx, row.ID, Cancelled, i18n.Join(change.Message, didNotRun))
	}
	return err
}

func (s *Service) attemptSend(ctx context.Context, row *db.Call, lastTry bool) error {
	route, err := s.recheck(ctx, s.db.Queries, row)
	if err != nil {
		return err
	}
	if wasHeld(row) {
		switch o, err := s.relistTools(ctx, row, route); {
		case err != nil:
			return err
		case o != nil:
			return s.recordFailureBeforeSend(ctx, row.ID, *o, lastTry)
		}
	}
	arguments, err := s.loadArguments(ctx, s.db.Queries, row)
	if err != nil {
		return err
	}
	// The call does not wait for room here, where its arguments are in memory. Its workflow tries again.
	loaded := s.budgets.Arguments.NewAccount()
	defer loaded.Close()
	if !loaded.TryTake(int64(len(arguments))) {
		return s.recordFailureBeforeSend(ctx, row.ID, noRoomForArguments(), lastTry)
	}
	if _, _, err := s.pinArguments(ctx, s.db.Queries, senderOf(row), route, arguments); err != nil {
		return err
	}
	d, err := s.readDialogue(ctx, s.db.Queries, row)
	if err != nil {
		return err
	}

	s.sending.RLock()
	defer s.sending.RUnlock()
	if err := errors.Join(ctx.Err(), s.draining.Err()); err != nil {
		return err
	}
	// From here on the work is not the activity's to cancel: a missed heartbeat must not lose a result.
	ctx = context.WithoutCancel(ctx)
	attempt := uuid.New()
	if route, err = s.mark(ctx, row, attempt); err != nil || route == nil {
		return err
	}
	defer s.renewMark(row.ID, attempt)()
	o := s.send(telemetry.Within(ctx, d.Traceparent), senderOf(row), route, mcp.Request{
		Arguments: arguments, FreshConnection: true,
		Input: mcp.Input{Capabilities: d.Capabilities, Responses: d.Answers, State: d.State},
		Ask: func(ctx context.Context, question json.RawMessage) (json.RawMessage, error) {
			return s.relayQuestion(ctx, row.ID, question, func() {})
		},
	})
	if o.questions != nil {
		o = o.unless(d.reasonNotToAsk(o.questions.Requests))
	}
	return s.retryWhileDatabaseDown(ctx, func(ctx context.Context) error { return s.recordOutcome(ctx, row, attempt, o, lastTry) })
}

// relistTools asks the server what the tool does, since days may have passed. The outcome is nil if the server has said.
func (s *Service) relistTools(ctx context.Context, row *db.Call, route *agent.Route) (*outcome, error) {
	failure, err := s.connections.ProbeNow(ctx, route.Account)
	if err != nil {
		return nil, err
	} else if failure != nil {
		return new(outcomeOfError(failure)), nil
	}
	if route, err = s.recheck(ctx, s.db.Queries, row); err != nil || !slices.Contains(route.Account.Offer.Unconfirmed, row.ServerTool) {
		return nil, err
	}
	return &outcome{status: Failed, cause: i18n.New("call.tool_list_broke_off"), notRun: true, retryable: true}, nil
}

// mark checks the call once more and claims it, in one transaction. The route is nil if another attempt, or a
// cancellation, came first.
func (s *Service) mark(ctx context.Context, row *db.Call, attempt uuid.UUID) (route *agent.Route, err error) {
	bounded, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	var marked int64
	err = s.db.Transact(bounded, func(tx *store.Tx) (err error) {
		if route, err = s.recheck(bounded, tx.Queries, row); err == nil {
			marked, err = tx.MarkCall(bounded, db.MarkCallParams{ID: row.ID, AttemptID: attempt, Lease: s.db.Lease, DueAt: row.DueAt})
		}
		return err
	})
	if marked == 0 {
		return nil, err
	}
	if err != nil {
		// The commit may have taken effect, and a mark left behind would make an unsent call's outcome unknown.
		err = errors.Join(err, s.retryWhileDatabaseDown(ctx, func(ctx context.Context) error {
			return s.db.ClearMark(ctx, db.ClearMarkParams{ID: row.ID, AttemptID: attempt, Error: i18n.Join(i18n.New("call.database_lost"), didNotRun)})
		}))
	}
	return route, err
}

// recordFailureBeforeSend records a failure that came before the call was marked.
func (s *Service) recordFailureBeforeSend(ctx context.Context, id uuid.UUID, o outcome, lastTry bool) error {
	if !o.retryable || lastTry {
		return s.endUnsent(ctx, id, Failed, o.reason())
	}
	return s.db.PostponeCall(ctx, o.reason(), min(o.retryAfter, maxRetryAfter), id)
}

func (s *Service) endUnsent(ctx context.Context, id uuid.UUID, status Status, why i18n.Message) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		if _, err := tx.EndUnsentCall(ctx, status, why, id); err != nil {
			return err
		}
		return tx.Announce(ctx, id.String())
	})
}

// recordOutcome records what became of a marked call. It may be repeated.
func (s *Service) recordOutcome(ctx context.Context, row *db.Call, attempt uuid.UUID, o outcome, lastTry bool) error {
	if !o.finished() {
		return s.park(ctx, row.ID, attempt, o)
	}
	if o.status == OutcomeUnknown && mayRepeat(row) && !lastTry {
		return s.db.RepeatCall(ctx, db.RepeatCallParams{ID: row.ID, AttemptID: attempt, Error: o.reason(), Own: true})
	}
	if o.retryable && !lastTry {
		return s.db.ClearMark(ctx, db.ClearMarkParams{ID: row.ID, AttemptID: attempt, Error: o.reason(), Wait: min(o.retryAfter, maxRetryAfter)})
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		ended, err := tx.EndSentCall(ctx, o.endParams(row.ID, attempt))
		if err != nil || ended == 0 {
			return err
		}
		var result []byte
		if o.result != nil {
			result = s.vault.Seal(vaultPlace(row, resultField), o.result)
		}
		if err := tx.SetCallResult(ctx, result, s.sealDialogue(row, dialogue{Failure: o.failure}), row.ID); err != nil {
			return err
		}
		return tx.Announce(ctx, row.ID.String())
	})
}

// retryWhileDatabaseDown repeats a write for as long as Postgres is away and this process lives, since only it knows what to write.
func (s *Service) retryWhileDatabaseDown(ctx context.Context, write func(context.Context) error) error {
	return store.RetryWhileDatabaseDown(ctx, s.lifetime.Done(), write)
}
