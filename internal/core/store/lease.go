package store

import (
	"context"
	"time"
)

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
