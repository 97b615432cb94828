package run

import (
	"context"
	"errors"
	"time"

	"sluice/internal/core/store"
)

// A turn costs money, so only one attempt at a time may ask for it. That attempt holds a lease on the run.

// claimPollInterval is how often another attempt looks whether the turn has been stored, or its lease has ended.
const claimPollInterval = 2 * time.Second

// errTurnTaken means that another attempt has claimed or stored the turn, or that the run has ended.
var errTurnTaken = errors.New("another attempt has taken the turn")

func (w *attempt) turnIsClaimed() bool {
	return w.run.AskingUntil != nil && time.Now().Before(*w.run.AskingUntil)
}

// claimTurn takes the lease, counts the request, and keeps the lease until releaseTurn.
func (w *attempt) claimTurn(ctx context.Context, tx *store.Tx) error {
	failingSince, err := tx.BeginRunRequest(ctx, w.DB.Lease, w.run.ID, w.run.Steps)
	if store.NoRows(err) {
		return errTurnTaken
	}
	if err != nil {
		return err
	}
	w.run.FailingSince = failingSince
	// The transaction may be tried more than once.
	if w.stopRenewing == nil {
		w.stopRenewing = store.KeepAlive(w.DB.RenewInterval(), func(ctx context.Context) {
			// After a failure the next renewal tries again.
			_ = w.DB.RenewRunRequest(ctx, w.DB.Lease, w.run.ID, w.run.Steps)
		})
	}
	return nil
}

// releaseTurn lets the next attempt ask at once, if this one has claimed the turn and stored none.
func (w *attempt) releaseTurn(ctx context.Context) {
	if w.stopRenewing == nil {
		return
	}
	w.stopRenewing()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), w.DB.RenewInterval())
	defer cancel()
	// After a failure the lease ends by itself.
	_ = w.DB.EndRunRequest(ctx, w.run.ID, w.run.Steps)
}

// outlastHeartbeats returns a context that follows ctx only once Sluice is stopping. Temporal also cancels an activity
// that has missed a heartbeat, and that must not throw away a turn which is being paid for.
func (w *attempt) outlastHeartbeats(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-w.Calls.Draining():
			cancel()
		case <-lasting.Done():
		}
	})
	return lasting, func() {
		stop()
		cancel()
	}
}
