package connection

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// probeTimeout covers the whole handshake and listing. The egress guard allows 3 seconds of it to connect.
	probeTimeout = 10 * time.Second
	probeMemory  = 2 * time.Minute
)

// Status is what the last check of a server found.
type Status = db.ConnectionStatus

// The statuses.
const (
	StatusOK                 Status = "ok"
	StatusError              Status = "error"
	StatusNeedsAuthorization Status = "needs_authorization"
)

// probe is one check of a server: waiting for its turn, under way or done.
type probe struct {
	generation int32
	begun      atomic.Bool
	done       chan struct{}
	// These are set before done is closed.
	failure, storeErr error
	until             time.Time
}

func (p *probe) finished() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// probes holds this process's latest probe of each connection. They run one after another, so that an old listing never
// overwrites a newer one, and however many callers want a new one, they cost the server one more.
type probes struct {
	mu     sync.Mutex
	latest map[uuid.UUID]*probe
}

// join returns a probe that speaks for the account, and starts it with run if it is new. Without reuse, that is one
// which has not begun yet.
func (ps *probes) join(a *Account, reuse bool, run func(*probe)) *probe {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	last := ps.latest[a.ID]
	if last != nil && last.generation != a.Generation {
		last = nil
	}
	if last != nil && (!last.begun.Load() || reuse && (!last.finished() || time.Now().Before(last.until))) {
		return last
	}
	if ps.latest == nil {
		ps.latest = map[uuid.UUID]*probe{}
	}
	p := &probe{generation: a.Generation, done: make(chan struct{})}
	ps.latest[a.ID] = p
	go func() {
		defer close(p.done)
		if last != nil {
			<-last.done
		}
		p.begun.Store(true)
		run(p)
	}()
	return p
}

// forget drops what is remembered, and leaves a probe under way to those who will want it.
func (ps *probes) forget(id uuid.UUID) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if p := ps.latest[id]; p != nil && p.finished() {
		delete(ps.latest, id)
	}
}

// Probe checks the account's server unless that was done lately, and stores what it offers: read the account again to
// see that. The failure says why the server is of no use now, and is an [*Unusable] or an [*upstream.Error].
func (s *Service) Probe(ctx context.Context, a *Account) (failure, err error) {
	return s.probe(ctx, a, true)
}

// ProbeNow is Probe, with a check that begins after it is called.
func (s *Service) ProbeNow(ctx context.Context, a *Account) (failure, err error) {
	return s.probe(ctx, a, false)
}

func (s *Service) probe(ctx context.Context, a *Account, reuse bool) (failure, err error) {
	if !a.Enabled || a.Side == Platform || (reuse && a.unusable != nil) {
		return a.unusable, nil
	}
	// Others may come to wait for it, so it outlives this caller.
	p := s.probes.join(a, reuse, func(p *probe) { s.run(context.WithoutCancel(ctx), a, p) })
	select {
	case <-p.done:
		return p.failure, p.storeErr
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *Service) run(ctx context.Context, a *Account, p *probe) {
	began := time.Now()
	var server *mcp.Server
	server, p.failure = s.describe(ctx, a)
	// A failure is remembered in proportion to its cost: a server that hangs does not slow every request, and one that
	// refuses at once is back as soon as it is up.
	took := time.Since(began)
	memory := max(time.Second, 3*took)
	if p.failure == nil {
		memory = probeMemory
	}
	if p.storeErr = s.record(ctx, a, server, took, p.failure); p.storeErr == nil {
		p.until = time.Now().Add(memory)
	}
}

func (s *Service) describe(ctx context.Context, a *Account) (*mcp.Server, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return speak(ctx, s, a, s.servers.Describe)
}

func (s *Service) record(ctx context.Context, a *Account, server *mcp.Server, took time.Duration, failure error) error {
	if cause, ok := errors.AsType[*mcp.Error](failure); ok && cause.Kind == mcp.Cancelled {
		return nil // Sluice is stopping, which says nothing about the server.
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	check := db.RecordCheckParams{ID: a.ID, Generation: a.Generation, Status: new(StatusOf(failure))}
	if failure != nil {
		check.Error = new(i18n.FromError(failure))
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		// This locks the row, so what follows happens one check at a time, in any number of processes.
		switch current, err := tx.RecordCheck(ctx, check); {
		case current == 0:
			return err
		case failure == nil:
			if err := s.recordOffer(ctx, tx, a, server); err != nil {
				return err
			}
		case StatusOf(failure) == StatusNeedsAuthorization:
			if err := s.AskForAuthorization(ctx, tx, a.ID, i18n.FromError(failure)); err != nil {
				return err
			}
		}
		return s.report(ctx, tx, a, took, failure)
	})
}

func (s *Service) recordOffer(ctx context.Context, tx *store.Tx, a *Account, server *mcp.Server) error {
	offer, err := encodeOffer(server, a.Offer)
	if err != nil {
		return err
	}
	changed, err := tx.RecordOffer(ctx, db.RecordOfferParams{ID: a.ID, Generation: a.Generation, Offer: offer, Transport: string(server.Transport)})
	if changed == 0 {
		return err
	}
	tx.ChangesAuthority()
	return s.noteChanges(ctx, tx, a.ID)
}

// StatusOf is what the failure of a probe, or nil, says about a connection.
func StatusOf(failure error) Status {
	switch FindingOf(failure) {
	case Working:
		return StatusOK
	case AccessRefused, CredentialUnusable:
		return StatusNeedsAuthorization
	}
	return StatusError
}
