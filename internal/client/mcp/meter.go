package mcp

import (
	"context"
	"time"

	"sluice/internal/core/inflight"
)

// meter takes room in the memory budget for one message at a time, before the message is read.
type meter struct {
	ctx     context.Context
	account *inflight.Account
	// server is the account at the server that the message comes from. Servers take turns when they wait for room.
	server string
	// beginWait is called before each wait for room, and its result when the wait is over.
	beginWait func() (endWait func())
	// covered is the room that has been taken for the message that is being read.
	covered int64

	// disconnect is set on a stream that has no time limit, where a server that never finishes a large message would
	// otherwise keep its room for good.
	disconnect   func()
	stallTimeout time.Duration
	stall        *time.Timer // nil unless a large message is being read
}

// newMeter counts the reply to a request in the request's account.
func (p *Pool) newMeter(ctx context.Context, r *request) *meter {
	return &meter{
		ctx:       ctx,
		account:   r.account,
		server:    r.source.account,
		beginWait: func() func() { return p.beginWait(ctx, r) },
	}
}

// newStreamMeter counts the messages of a stream that belongs to no request. The caller must close its account.
func (p *Pool) newStreamMeter(ctx context.Context, server string, disconnect func()) *meter {
	return &meter{
		ctx:          ctx,
		account:      p.replies.NewAccount(),
		server:       server,
		disconnect:   disconnect,
		stallTimeout: p.stallTimeout,
	}
}

// beginWait notes that a request's reply waits for room.
func (p *Pool) beginWait(ctx context.Context, r *request) (endWait func()) {
	r.waitedForRoom.Store(true)
	resume := pauseTimeout(ctx)
	remove := p.backlog.add(r.source)
	return func() {
		remove()
		resume()
	}
}

// Grow takes room for a message of unknown length that has reached the given size. A large message takes room for the
// largest possible one. That way a few of them finish, where many would each get a part and wait for the rest.
func (m *meter) Grow(size int) error {
	if size > inflight.Medium {
		size = max(size, maxReplyBytes)
	}
	return m.cover(int64(size))
}

// cover makes sure that the message has room for so many bytes in all.
func (m *meter) cover(size int64) error {
	if size > m.covered {
		if err := m.take(size - m.covered); err != nil {
			return err
		}
		m.covered = size
	}
	if m.disconnect != nil && m.covered > inflight.Free {
		m.watchForStall()
	}
	return nil
}

func (m *meter) take(bytes int64) error {
	if m.account.TryTake(bytes) {
		return nil
	}
	m.stopWatching()
	if m.beginWait != nil {
		endWait := m.beginWait()
		defer endWait()
	}
	return m.account.TakeInTurn(m.ctx, m.server, bytes)
}

// Trim gives back the room that the message has beyond the given size.
func (m *meter) Trim(size int) {
	m.stopWatching()
	if excess := m.covered - int64(size); excess > 0 {
		m.account.Release(excess)
		m.covered -= excess
	}
}

// keep leaves the message's room with the account, until that is closed.
func (m *meter) keep() { m.covered = 0 }

// handOver gives the message's room to the account of the request that the message answers.
func (m *meter) handOver(to *inflight.Account) {
	m.account.Move(m.covered, to)
	m.covered = 0
}

// watchForStall times the whole message. If each byte restarted the timer, a server that sends very slowly would never
// be disconnected.
func (m *meter) watchForStall() {
	if m.stall == nil {
		m.stall = time.AfterFunc(m.stallTimeout, m.disconnect)
	}
}

func (m *meter) stopWatching() {
	if m.stall != nil {
		m.stall.Stop()
		m.stall = nil
	}
}
