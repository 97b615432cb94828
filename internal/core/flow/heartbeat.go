package flow

import "context"

// OutlastHeartbeats returns a context that ends with an activity's context only once stopping is closed. Temporal also
// cancels an activity that has missed a heartbeat, which must not throw away work that is slow or is being paid for.
//
// Temporal then begins another attempt beside this one, so the work needs a lease on its row.
func OutlastHeartbeats(ctx context.Context, stopping <-chan struct{}) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-stopping:
			cancel()
		case <-lasting.Done():
		}
	})
	return lasting, func() {
		stop()
		cancel()
	}
}
