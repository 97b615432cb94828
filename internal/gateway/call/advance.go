package call

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Advance takes a durable call one step, and says where the call then stands. The call's workflow repeats it.
//
// Any number of attempts may run at once, and any of them may die: the call is still sent at most once. With lastTry,
// a temporary refusal ends the call, in place of scheduling another try.
func (s *Service) Advance(ctx context.Context, id uuid.UUID, lastTry bool) (flow.CallState, error) {
	// A server's reply counts against the memory budget until it has been sealed and stored.
	ctx, account := s.budgets.Replies.Open(ctx)
	defer account.Close()

	current, err := s.stepAndRead(ctx, id, lastTry)
	if store.NoRows(err) {
		return flow.CallState{Phase: flow.CallOver}, nil
	}
	if err != nil {
		return flow.CallState{}, err
	}
	if current.Call.EndedAt != nil {
		wait, err := s.notifyOfEnd(ctx, current)
		if err != nil || wait > 0 {
			return flow.CallState{Phase: flow.CallEnding, Wait: wait}, err
		}
	}
	return stateOf(current), nil
}

// stepAndRead takes the next step of a call that has not ended, and returns the call as it stands afterwards.
func (s *Service) stepAndRead(ctx context.Context, id uuid.UUID, lastTry bool) (db.CallRow, error) {
	current, err := s.readCurrent(ctx, id)
	if err != nil {
		return db.CallRow{}, err
	}
	if current.Call.EndedAt != nil {
		return current, nil
	}
	if err := s.step(ctx, current, lastTry); err != nil {
		return db.CallRow{}, err
	}
	return s.readCurrent(context.WithoutCancel(ctx), id)
}

// step does whatever is due for an open call, which may be nothing. It goes by the database's clock.
func (s *Service) step(ctx context.Context, current db.CallRow, lastTry bool) error {
	row := &current.Call
	if hasRetryLimit(row) && current.Now.Sub(row.CreatedAt) >= row.RetryFor {
		lastTry = true
	}
	isDue := !row.DueAt.After(current.Now)
	reminderIsDue := row.RemindAt != nil && !row.RemindAt.After(current.Now)
	// The phase of a call that has never been tried is also CallRefused.
	waitsToBeSent := stateOf(current).Phase == flow.CallRefused

	switch {
	case row.Status == AwaitingApproval && reminderIsDue:
		return s.remind(ctx, row)
	case row.WaitsFor == waitsForTask && isDue:
		return s.followTask(ctx, row)
	case waitsToBeSent && isDue:
		return s.dispatch(ctx, row, lastTry)
	case waitsToBeSent && lastTry:
		return s.endUnsent(ctx, row.ID, Failed, row.Error)
	}
	return nil
}

// stateOf tells the workflow which phase a call is in, and how long to wait before the next step.
func stateOf(current db.CallRow) flow.CallState {
	row := &current.Call
	if row.EndedAt != nil {
		return flow.CallState{Phase: flow.CallOver}
	}
	untilDue := max(row.DueAt.Sub(current.Now), 0)
	switch {
	case row.Status == AwaitingApproval:
		reminderOrExpiry := cmp.Or(row.RemindAt, row.DueAt)
		return flow.CallState{Phase: flow.CallHeld, Wait: max(reminderOrExpiry.Sub(current.Now), 0)}
	case row.WaitsFor != waitsForNothing:
		return flow.CallState{Phase: flow.CallParked, Wait: untilDue}
	case row.AttemptID != nil:
		return flow.CallState{Phase: flow.CallSending, Wait: untilDue}
	case hasRetryLimit(row):
		return flow.CallState{Phase: flow.CallRefused, Wait: min(untilDue, row.RetryFor)}
	}
	return flow.CallState{Phase: flow.CallRefused, Wait: untilDue}
}

// hasRetryLimit reports whether [Request.RetryFor] applies to a call. A call that a person approved gets every try.
func hasRetryLimit(row *db.Call) bool { return row.RetryFor > 0 && !wasHeld(row) }
