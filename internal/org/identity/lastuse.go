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

// lastUse is when a cached credential's use was last written down.
type lastUse struct{ touchedAt atomic.Pointer[time.Time] }

// recordUse has one caller in each interval write, without waiting for it.
func (u *lastUse) recordUse(ctx context.Context, write func(context.Context, uuid.UUID) error, id uuid.UUID) {
	last := u.touchedAt.Load()
	if (last != nil && time.Since(*last) < touchInterval) || !u.touchedAt.CompareAndSwap(last, new(time.Now())) {
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), touchTimeout)
		defer cancel()
		// Nothing depends on the time of last use, and the next interval tries again.
		_ = write(ctx, id)
	}()
}
