package run

import (
	"context"
	"errors"
	"time"

	"sluice/internal/core/store"
)

// A turn costs money, so only one attempt at a time may request the turn. That attempt holds a lease on the run.

// claimPollInterval is how often another attempt checks whether the turn has been stored, or the lease has ended.
const claimPollInterval = 2 * time.Second

// errTurnTaken means that another attempt has claimed or stored the turn, or that the run has ended.
var errTurnTaken = errors.New("another attempt has taken the turn")

func (a *attempt) turnIsClaimed() bool {
	return a.run.AskingUntil != nil && time.Now().Before(*a.run.AskingUntil)
}

// claimTurn takes the lease, counts the request, and keeps the lease until releaseTurn.
func (a *attempt) claimTurn(ctx context.Context, tx *store.Tx) error {
	failingSince, err := tx.BeginRunRequest(ctx, a.DB.Lease, a.run.ID, a.run.Steps)
	if store.NoRows(err) {
		return errTurnTaken
	}
	if err != nil {
		return err
	}
	a.run.FailingSince = failingSince
	// The transaction may be tried more than once.
	if a.stopRenewing == nil {
		a.stopRenewing = store.KeepAlive(a.DB.RenewInterval(), func(ctx context.Context) {
			// After a failure the next renewal tries again.
			_ = a.DB.RenewRunRequest(ctx, a.DB.Lease, a.run.ID, a.run.Steps)
		})
	}
	return nil
}

// releaseTurn gives up this attempt's lease, if it has one. If no turn was stored, the next attempt can ask at once.
func (a *attempt) releaseTurn(ctx context.Context) {
	if a.stopRenewing == nil {
		return
	}
	a.stopRenewing()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), a.DB.RenewInterval())
	defer cancel()
	// After a failure the lease ends by itself.
	_ = a.DB.EndRunRequest(ctx, a.run.ID, a.run.Steps)
}

// outlastHeartbeats returns a context that is cancelled with ctx only if Sluice is stopping. Temporal also cancels an
// activity that has missed a heartbeat, and such a cancellation must not throw away a turn that is being paid for.
func (a *attempt) outlastHeartbeats(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-a.Calls.Draining():
			cancel()
		case <-lasting.Done():
		}
	})
	return lasting, func() {
		stop()
		cancel()
	}
}
