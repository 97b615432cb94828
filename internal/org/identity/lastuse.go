package identity

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
)

const (
	touchInterval = time.Minute
	touchTimeout  = 5 * time.Second
)

// lastUse remembers when a cached credential's time of last use was last stored.
type lastUse struct{ touchedAt atomic.Pointer[time.Time] }

// recordUse stores the time of use at most once in each interval. It writes in the background, so that no request waits
// for the database.
func (u *lastUse) recordUse(ctx context.Context, write func(context.Context, uuid.UUID) error, id uuid.UUID) {
	last := u.touchedAt.Load()
	if last != nil && time.Since(*last) < touchInterval {
		return
	}
	// Of several concurrent requests, only the winner of the swap writes.
	if !u.touchedAt.CompareAndSwap(last, new(time.Now())) {
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), touchTimeout)
		defer cancel()
		// Nothing depends on the time of last use, and the next interval tries again.
		_ = write(ctx, id)
	}()
}
