package call

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// cancelGrace is how long a request can still be cancelled after its connection was lost. Some clients close the
// connection first, and then send the cancellation.
const cancelGrace = time.Minute

// Waiter is an MCP request that waits for a durable call. Its client can cancel it, through any process.
type Waiter struct {
	Actor op.Actor
	// RequestKey is the same for the request and for its cancellation.
	RequestKey []byte
	ArrivedAt  time.Time
	// Timeout counts from ArrivedAt.
	Timeout time.Duration
}

// AwaitCancellable waits until an open call ends, isNews is true of it, or the waiter's time is up. Meanwhile
// CancelRequest can find the request. If ctx ends first, the call goes on, and its approvers are told that the caller
// stopped waiting.
func (s *Service) AwaitCancellable(ctx context.Context, waiter Waiter, c Call, isNews func(Call) bool) (Call, error) {
	// A call that is at its server cannot be withdrawn, so a cancellation need not find the request until it is back.
	c = s.awaitSender(ctx, c, waiter.remaining())
	if c.Status.Ended() || isNews(c) {
		return c, nil
	}
	waiterID := store.NewID()
	s.trackWaiter(ctx, c.ID, func(ctx context.Context) error {
		return s.addWaiter(ctx, waiterID, waiter, c.ID)
	})

	latest, err := s.awaitUntil(ctx, c, waiter.remaining(), isNews)

	connectionLost := ctx.Err() != nil
	s.trackWaiter(ctx, c.ID, func(ctx context.Context) error {
		if connectionLost {
			return s.db.MarkCallWaiterLost(ctx, waiterID)
		}
		return s.db.DeleteCallWaiter(ctx, waiterID)
	})
	return latest, err
}

// remaining is how much longer the request may wait. It is never zero, so that even a request that has no time left
// reports a withdrawal.
func (w Waiter) remaining() time.Duration {
	return max(w.Timeout-time.Since(w.ArrivedAt), time.Millisecond)
}

// trackWaiter runs a write that must not end with the request. A failure is only logged, since the caller needs the id
// of its call more than news of Postgres.
func (s *Service) trackWaiter(ctx context.Context, callID uuid.UUID, write func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	if err := write(ctx); err != nil {
		s.log.WarnContext(ctx, "a waiting request could not be recorded", "call", callID, "error", err)
	}
}

// addWaiter stores the waiter and then looks for its cancellation. CancelRequest does the same in the other order, so
// when the two race, at least one of them sees the other.
func (s *Service) addWaiter(ctx context.Context, waiterID uuid.UUID, waiter Waiter, callID uuid.UUID) error {
	err := s.db.CreateCallWaiter(ctx, db.CreateCallWaiterParams{
		ID:         waiterID,
		CallID:     callID,
		RequestKey: waiter.RequestKey,
		Wait:       waiter.remaining(),
	})
	if err != nil {
		return err
	}
	cancelled, err := s.db.WasRequestCancelled(ctx, waiter.RequestKey, time.Since(waiter.ArrivedAt))
	if err != nil || !cancelled {
		return err
	}
	return s.withdrawForClient(ctx, waiter.Actor, callID)
}

// CancelRequest withdraws the call that a request waits for. It does nothing if the request has been answered, or if
// its call has been sent.
func (s *Service) CancelRequest(ctx context.Context, actor op.Actor, requestKey []byte) error {
	if err := s.db.RecordCancelledRequest(ctx, requestKey); err != nil {
		return fmt.Errorf("record a cancellation: %w", err)
	}
	callIDs, err := s.db.CallsOfRequest(ctx, requestKey, cancelGrace)
	if err != nil {
		return fmt.Errorf("find the call of a cancelled request: %w", err)
	}
	for _, callID := range callIDs {
		if err := s.withdrawForClient(ctx, actor, callID); err != nil {
			return fmt.Errorf("withdraw the call %s: %w", callID, err)
		}
	}
	return nil
}

// withdrawForClient does what the operation Cancel does, and is audited under its name.
func (s *Service) withdrawForClient(ctx context.Context, actor op.Actor, callID uuid.UUID) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockCall(ctx, callID)
		if err != nil {
			return err
		}
		withdrawn, err := s.withdraw(ctx, tx, &row)
		if err != nil || withdrawn == 0 {
			return err
		}
		// The client knows how the call ended, so the same request is a new call from now on.
		if err := tx.MarkReported(ctx, callID); err != nil {
			return err
		}
		if err := announceChange(ctx, tx, callID, flow.Cancelled); err != nil {
			return err
		}
		return op.Record(ctx, tx, actor, Cancel.Name, callID, auditSubject(&row))
	})
}

// stoppedWaiting returns when each call's caller lost its connection. It leaves out the callers that wait or came back.
func (s *Service) stoppedWaiting(ctx context.Context, callIDs []uuid.UUID) (map[uuid.UUID]*time.Time, error) {
	rows, err := s.db.CallsNobodyWaitsFor(ctx, callIDs)
	if err != nil {
		return nil, fmt.Errorf("find the calls that nobody waits for: %w", err)
	}
	since := make(map[uuid.UUID]*time.Time, len(rows))
	for _, row := range rows {
		since[row.CallID] = &row.Since
	}
	return since, nil
}
