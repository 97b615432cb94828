package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// DefaultLease is the length of the leases on calls, runs, documents, searches, grants and Overpass servers.
const DefaultLease = 15 * time.Second

// RenewInterval is how often to renew a lease, so that it outlasts one failed renewal.
func (d *DB) RenewInterval() time.Duration { return d.Lease / 3 }

// HoldLease renews the lease that has just been taken on a row, and ends it on release. setLease is the query that has
// the row's lease end some time from now. A lease that cannot be renewed or ended runs out by itself.
func (d *DB) HoldLease(
	id uuid.UUID, setLease func(context.Context, time.Duration, uuid.UUID) error,
) (release func()) {
	stopRenewing := KeepAlive(d.RenewInterval(), func(ctx context.Context) { _ = setLease(ctx, d.Lease, id) })
	return func() {
		stopRenewing()
		ctx, cancel := context.WithTimeout(context.Background(), d.RenewInterval())
		defer cancel()
		_ = setLease(ctx, 0, id)
	}
}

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
