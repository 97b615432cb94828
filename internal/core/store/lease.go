package store

import (
	"context"
	"time"
)

// KeepAlive renews a lease at an interval until it is released. Each renewal has that long to finish.
func KeepAlive(every time.Duration, renew func(context.Context)) (release func()) {
	ctx, released := context.WithCancel(context.Background())
	// Most leases are over before their first renewal, and never cost a goroutine.
	first := time.AfterFunc(every, func() {
		for ticks := time.Tick(every); ctx.Err() == nil; {
			renewal, cancel := context.WithTimeout(ctx, every)
			renew(renewal)
			cancel()
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	})
	return func() {
		first.Stop()
		released()
	}
}
