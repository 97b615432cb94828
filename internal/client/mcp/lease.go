package mcp

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"
)

// lease is a session, or the handshake that will yield it, and those who use it.
type lease struct {
	opener  Target
	ready   chan struct{} // closed once session or err is set
	session *session
	err     *Error
	// abandon ends the handshake, and the event stream that it may have opened.
	abandon context.CancelFunc

	// Guarded by Pool.mu.
	users           int
	credential      http.Header // the latest, for the farewell
	idle            *time.Timer
	retired         bool // takes no new users
	skipTermination bool // gets no farewell
}

// acquire returns the account's session, and reports whether its handshake had
// ended before. The caller must release the lease.
func (p *Pool) acquire(ctx context.Context, t Target) (l *lease, reused bool, err *Error) {
	for {
		if ctx.Err() != nil {
			return nil, false, contextFailure(ctx, NotRun)
		}
		if l, reused = p.join(t); l == nil {
			return nil, false, poolClosed(NotRun)
		}
		select {
		case <-l.ready:
		case <-ctx.Done():
			p.release(l)
			return nil, false, contextFailure(ctx, NotRun)
		}
		if l.err == nil {
			return l, reused, nil
		}
		p.release(l)
		// A refusal of someone else's token says nothing about this caller's.
		refused := l.err.Kind == Unauthorized || l.err.Kind == Forbidden
		if !refused || maps.EqualFunc(l.opener.Header, t.Header, slices.Equal) {
			return nil, false, l.err.notRun()
		}
	}
}

func (p *Pool) join(t Target) (l *lease, reused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, false
	}
	l = p.accounts[t.Account]
	if l != nil && (l.opener.URL != t.URL || (l.session != nil && l.session.ended())) {
		l.skipTermination = true
		p.retireLocked(l)
		l = nil
	}
	if l == nil {
		l = p.openLocked(t)
	}
	if l.idle != nil {
		l.idle.Stop()
	}
	l.users++
	l.credential = t.Header
	return l, l.session != nil
}

// openLocked starts a handshake that belongs to no one caller, so that it
// survives as long as anyone waits for it.
func (p *Pool) openLocked(t Target) *lease {
	life, abandon := context.WithCancel(p.lifetime)
	l := &lease{opener: t, ready: make(chan struct{}), abandon: abandon, retired: t.Account == ""}
	if !l.retired {
		p.accounts[t.Account] = l
	}
	p.spawnLocked(func() {
		s, err := p.handshake(life, t)
		if err == nil && t.capabilities != "" && s.id != "" {
			s.keepStandaloneStream(life, t.Header)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		l.session, l.err = s, err
		if err != nil {
			p.retireLocked(l)
		}
		close(l.ready)
	})
	return l
}

func (p *Pool) release(l *lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l.users--
	switch {
	case l.users > 0:
	case l.retired:
		p.closeLocked(l)
	case l.session == nil:
		p.retireLocked(l)
	case l.idle == nil:
		l.idle = time.AfterFunc(p.idleAfter, func() { p.expire(l) })
	default:
		l.idle.Reset(p.idleAfter)
	}
}

func (p *Pool) expire(l *lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.users == 0 {
		p.retireLocked(l)
	}
}

// discard retires a session that the server no longer knows.
func (p *Pool) discard(l *lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l.skipTermination = true
	p.retireLocked(l)
}

func (p *Pool) retireLocked(l *lease) {
	if l.retired {
		return
	}
	l.retired = true
	delete(p.accounts, l.opener.Account)
	if l.users == 0 {
		p.closeLocked(l)
	}
}

func (p *Pool) closeLocked(l *lease) {
	l.abandon()
	if l.idle != nil {
		l.idle.Stop()
	}
	if s, credential := l.session, l.credential; s != nil && s.id != "" && !l.skipTermination {
		p.spawnLocked(func() {
			p.terminations <- struct{}{}
			defer func() { <-p.terminations }()
			s.terminate(credential)
		})
	}
}

// withSession runs attempt on the account's session, and once more on a new
// one if the server turned it away because it had forgotten the first.
func (p *Pool) withSession(ctx context.Context, t Target, attempt func(l *lease, reused bool) *Error) *Error {
	if err := t.check(); err != nil {
		return err
	}
	for last := false; ; last = true {
		l, reused, err := p.acquire(ctx, t)
		if err != nil {
			return err
		}
		err = attempt(l, reused)
		gone := err != nil && l.session.isGone(ctx, t.Header, err)
		if gone {
			p.discard(l)
		}
		p.release(l)
		if !gone || !err.rejectedBeforeDispatch() {
			return err
		}
		if last {
			return err.notRun()
		}
	}
}

// cancelUpstream tells an old-era server that nobody waits for a request any
// more. It keeps the session open until that has been said.
func (p *Pool) cancelUpstream(l *lease, credential http.Header, id int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.spawnLocked(func() {
		defer p.release(l)
		l.session.cancel(credential, id)
	}) {
		l.users++
	}
}
