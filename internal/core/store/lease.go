package store

import (
	"context"
	"time"
)

// DefaultLease is the length of the leases on calls, model turns, token refreshes and Overpass servers.
const DefaultLease = 15 * time.Second

// RenewInterval is how often to renew a lease, so that it outlasts one failed renewal.
func (d *DB) RenewInterval() time.Duration { return d.Lease / 3 }

// KeepAlive renews a lease at an interval until it is released. Each renewal has that long to finish.
func KeepAlive(interval time.Duration, renew func(context.Context)) (release func()) {
	ctx, cancel := context.WithCancel(context.Background())
	// Most leases are over before their first renewal, and never cost a goroutine.
	firstRenewal := time.AfterFunc(interval, func() { renewUntilDone(ctx, interval, renew) })
	return func() {
		firstRenewal.Stop()
		cancel()
	}
}

func renewUntilDone(ctx context.Context, interval time.Duration, renew func(context.Context)) {
	ticks := time.Tick(interval)
	for ctx.Err() == nil {
		renewal, cancel := context.WithTimeout(ctx, interval)
		renew(renewal)
		cancel()
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}
