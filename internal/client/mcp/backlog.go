package mcp

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"sluice/internal/core/i18n"
	"sluice/internal/core/inflight"
	"sluice/internal/core/telemetry"
)

// A reply's size is unknown until it arrives, so a request is judged by the earlier replies of its tool. These are how
// many of those replies must be waiting for room before a request is held back.
const (
	// A server may give up on a reply that waits long, and a write would then lose its result.
	writeBacklog = 1
	// A read loses nothing. Reads are held back only because a reply that waits has a connection and buffers.
	readBacklog = 64
)

// source is what a reply comes from: one tool of an account, or one of its other methods.
type source struct{ account, method, tool string }

// backlog counts the replies that wait for room, by their source.
type backlog struct {
	total atomic.Int64

	mu      sync.Mutex
	waiting map[source]int
	// shrunk is closed and replaced whenever a reply stops waiting.
	shrunk chan struct{}
}

func newBacklog() *backlog {
	return &backlog{waiting: map[source]int{}, shrunk: make(chan struct{})}
}

// add counts a reply until remove is called.
func (b *backlog) add(from source) (remove func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.total.Add(1)
	b.waiting[from]++
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.total.Add(-1)
		b.waiting[from]--
		if b.waiting[from] == 0 {
			delete(b.waiting, from)
		}
		close(b.shrunk)
		b.shrunk = make(chan struct{})
	}
}

func (b *backlog) count(from source) (waiting int, shrunk <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.waiting[from], b.shrunk
}

// admit holds a request back while maxWaiting or more replies from its source wait for room. It refuses the request
// after the timeout.
func (b *backlog) admit(ctx context.Context, from source, maxWaiting int, timeout time.Duration) *Error {
	if b.total.Load() == 0 {
		return nil
	}
	resumeTimeout := pauseTimeout(ctx)
	defer resumeTimeout()
	timeUp := time.After(timeout)
	for {
		waiting, shrunk := b.count(from)
		if waiting < maxWaiting {
			return nil
		}
		select {
		case <-shrunk:
		case <-timeUp:
			return refusedForRoom()
		case <-ctx.Done():
			if timedOut(ctx) {
				return refusedForRoom()
			}
			return contextFailure(ctx, NotRun)
		}
	}
}

func refusedForRoom() *Error {
	telemetry.RefusedForRoom.WithLabelValues("call").Inc()
	e := failure(RateLimited, NotRun, i18n.New("mcp.no_room"))
	e.RetryAfter = inflight.RetryAfter
	return e
}

// timedOutWaitingForRoom replaces the timeout of a request whose reply had to wait for room, which is not the server's
// fault.
func timedOutWaitingForRoom() *Error {
	return failure(Cancelled, Unknown, i18n.New("mcp.no_room_in_time"))
}
