package mcp

import (
	"context"
	"errors"
	"sync"
	"time"
)

// callTimer is a call's time limit. It stands still while the call waits for room in Sluice's memory, since that time
// is not the server's, and a write that timed out there would lose a result that the server has given.
type callTimer struct {
	mu     sync.Mutex
	timer  *time.Timer
	due    time.Time
	left   time.Duration // while paused
	pauses int
	ended  bool
}

type callTimerKey struct{}

// WithTimeout is [context.WithTimeout] for [Pool.Call], except that waits for room do not count.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	t := &callTimer{due: time.Now().Add(timeout)}
	t.timer = time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	return context.WithValue(ctx, callTimerKey{}, t), func() {
		t.end()
		cancel(nil)
	}
}

// timedOut reports whether a context has ended at a time limit, be it one of WithTimeout or an ordinary deadline.
func timedOut(ctx context.Context) bool {
	return errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(context.Cause(ctx), context.DeadlineExceeded)
}

// pauseTimeout stops the context's time limit until resume, if the limit came from WithTimeout.
func pauseTimeout(ctx context.Context) (resume func()) {
	t, found := ctx.Value(callTimerKey{}).(*callTimer)
	if !found {
		return func() {}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pauses == 0 {
		t.timer.Stop()
		t.left = time.Until(t.due)
	}
	t.pauses++
	return t.resume
}

func (t *callTimer) resume() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pauses--
	if t.pauses == 0 && !t.ended {
		t.due = time.Now().Add(t.left)
		t.timer.Reset(t.left)
	}
}

func (t *callTimer) end() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended = true
	t.timer.Stop()
}
