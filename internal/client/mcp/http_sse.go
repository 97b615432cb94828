package mcp

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"sluice/internal/core/i18n"
)

const (
	// progressBacklog is how far a caller may lag before it misses progress, since the stream waits for no one.
	progressBacklog = 256
	maxOpenAnswers  = 8
)

// stream is the one event stream that carries every answer of an HTTP+SSE session.
type stream struct {
	owner    context.Context // ends when the pool gives the session up
	lifetime context.Context
	close    context.CancelCauseFunc
	// answering bounds the replies to the server's own requests that are under way.
	answering chan struct{}

	mu      sync.Mutex
	waiting map[int64]*waiter
	// accepted is the credential of the last request that got an answer.
	accepted http.Header
	// blocked is set while the stream waits for room. Every answer waits with it.
	blocked bool
}

type waiter struct {
	*request
	answer   chan message
	progress chan Progress
	// beginWait is called when the stream becomes blocked, and endWait, its result, when that is over.
	beginWait func() (endWait func())
	endWait   func()
}

// openStream opens an HTTP+SSE stream within ctx, and keeps it for as long as life.
func (p *Pool) openStream(ctx, life context.Context, t Target) (*session, *Error) {
	st := &stream{owner: life, answering: make(chan struct{}, maxOpenAnswers), waiting: map[int64]*waiter{}, accepted: t.Header}
	st.lifetime, st.close = context.WithCancelCause(life)
	defer context.AfterFunc(ctx, func() { st.close(nil) })()

	s := p.newSession(t, SSE)
	s.stream = st
	reply, err := s.send(st.lifetime, ctx, http.MethodGet, nil, &request{credential: t.Header}) //nolint:bodyclose // hangUp closes it.
	if err != nil {
		st.close(nil)
		return nil, err
	}
	events := newEventReader(reply.Body, p.newStreamMeter(st.lifetime, t.Account, func() { st.close(nil) }))
	events.room.beginWait = st.block
	hangUp := func() {
		st.close(nil)
		_ = reply.Body.Close()
		events.Release()
		events.room.account.Close()
	}
	if s.url, err = s.awaitEndpoint(ctx, reply, events); err != nil {
		hangUp()
		return nil, err
	}
	if !p.spawn(func() {
		defer hangUp()
		st.close(s.dispatch(events))
	}) {
		hangUp()
		return nil, poolClosed(NotRun)
	}
	return s, nil
}

func (s *session) awaitEndpoint(ctx context.Context, reply *http.Response, events *eventReader) (string, *Error) {
	if !isEventStream(reply) {
		return "", failure(Protocol, NotRun, i18n.New("mcp.no_event_stream"))
	}
	impatience := time.AfterFunc(s.pool.endpointWait, func() { s.stream.close(nil) })
	defer impatience.Stop()
	for {
		e, err := events.Next()
		if err != nil && ctx.Err() != nil {
			return "", contextFailure(ctx, NotRun)
		}
		if err != nil {
			return "", failure(Protocol, NotRun, i18n.New("mcp.no_endpoint"))
		}
		if e.Name != "endpoint" {
			continue
		}
		// The credential goes to the endpoint, so it must be where the credential was meant for.
		endpoint, err := reply.Request.URL.Parse(strings.TrimSpace(string(e.Data)))
		if err != nil || !stayedOnOrigin(reply) || !sameOrigin(endpoint, reply.Request.URL) {
			foreign := failure(Protocol, NotRun, i18n.New("mcp.foreign_endpoint"))
			foreign.session = sessionGone
			return "", foreign
		}
		return endpoint.String(), nil
	}
}

// dispatch hands each message to whoever waits for it, until the stream ends.
func (s *session) dispatch(events *eventReader) error {
	for {
		events.RenewLimit()
		e, err := events.Next()
		if err != nil {
			return err
		}
		if isMessage(e) {
			for m := range parseMessages(e.Data) {
				s.route(m, events.room)
			}
		}
	}
}

func (s *session) route(m message, room *meter) {
	st := s.stream
	id, progress, isProgress := progressOf(m)
	if !isProgress {
		id, _ = m.numericID()
	}
	st.mu.Lock()
	w := st.waiting[id]
	if w != nil && m.method == "" {
		st.accepted = w.credential
		// Under the lock, the request is still listed, so its account is still open.
		room.handOver(w.account)
	}
	st.mu.Unlock()

	switch {
	case m.method != "" && m.hasID():
		answer, credential := s.handleServerRequest(m, 0), st.credential()
		if answer == "" {
			return
		}
		st.answering <- struct{}{}
		if !s.pool.spawn(func() {
			defer func() { <-st.answering }()
			s.sendBestEffort(credential, http.MethodPost, answer)
		}) {
			<-st.answering
		}
	case w == nil:
		s.handleNotification(m)
	case isProgress:
		trySend(w.progress, progress)
	case m.method == "":
		trySend(w.answer, m)
	}
}

// credential is the one to answer the server's own requests with. That of a request which the server refused would
// leave the other callers' tools waiting.
func (st *stream) credential() http.Header {
	st.mu.Lock()
	defer st.mu.Unlock()
	newest, credential := int64(0), st.accepted
	for id, w := range st.waiting {
		if id > newest {
			newest, credential = id, w.credential
		}
	}
	return credential
}

func trySend[T any](to chan T, value T) {
	select {
	case to <- value:
	default:
	}
}

// await registers a request, and returns the function that withdraws it.
func (st *stream) await(r *request, beginWait func() (endWait func())) (*waiter, func()) {
	w := &waiter{request: r, answer: make(chan message, 1), beginWait: beginWait}
	if r.onProgress != nil {
		w.progress = make(chan Progress, progressBacklog)
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	st.waiting[r.id] = w
	if st.blocked {
		w.endWait = w.beginWait()
	}
	return w, func() {
		st.mu.Lock()
		defer st.mu.Unlock()
		delete(st.waiting, r.id)
		w.unblock()
	}
}

// block tells every request that its answer waits for room, until unblock is called.
func (st *stream) block() (unblock func()) {
	st.mu.Lock()
	defer st.mu.Unlock()
	st.blocked = true
	for _, w := range st.waiting {
		w.endWait = w.beginWait()
	}
	return func() {
		st.mu.Lock()
		defer st.mu.Unlock()
		st.blocked = false
		for _, w := range st.waiting {
			w.unblock()
		}
	}
}

func (w *waiter) unblock() {
	if w.endWait != nil {
		w.endWait()
		w.endWait = nil
	}
}

// exchangeOverStream is an exchange in HTTP+SSE, where the POST is only acknowledged.
func (s *session) exchangeOverStream(ctx context.Context, r *request) (result, *Error) {
	st := s.stream
	w, withdraw := st.await(r, func() func() { return s.pool.beginWait(ctx, r) })
	defer withdraw()

	// Some servers acknowledge only after the tool has run, so the stream is served meanwhile.
	posting, abort := context.WithCancel(ctx)
	defer abort()
	defer context.AfterFunc(st.lifetime, func() {
		// After a restart the POST is about to be refused, which proves that it did not run.
		if st.owner.Err() == nil {
			waitAtMost(bestEffortTimeout, posting.Done())
		}
		abort()
	})()
	if s.ended() {
		return result{}, st.endFailure(NotRun)
	}
	acknowledged := make(chan *Error, 1)
	go func() {
		reply, err := s.open(posting, http.MethodPost, s.encode(r), r)
		if err == nil {
			s.finish(reply)
		}
		acknowledged <- err
	}()

	var ended, gaveUp <-chan struct{} // watched once the POST is acknowledged
	for {
		var err *Error
		select {
		case progress := <-w.progress:
			r.onProgress(progress)
			continue
		case m := <-w.answer:
			if ended == nil {
				// The answer has overtaken the acknowledgement, and aborting the POST would cost its connection.
				waitAtMost(100*time.Millisecond, acknowledged)
			}
			return w.deliver(r, m)
		case err = <-acknowledged:
			if err == nil {
				ended, gaveUp = st.lifetime.Done(), ctx.Done()
				continue
			}
		case <-ended:
			err = st.endFailure(Unknown)
		case <-gaveUp:
			err = contextFailure(ctx, Unknown)
		}
		switch {
		case len(w.answer) > 0:
			return w.deliver(r, <-w.answer)
		case err.Status != 0:
		case ctx.Err() != nil:
			err = contextFailure(ctx, err.Delivery)
		case s.ended():
			err = st.endFailure(err.Delivery)
		}
		return result{}, err
	}
}

func waitAtMost[T any](patience time.Duration, signal <-chan T) {
	select {
	case <-signal:
	case <-time.After(patience):
	}
}

// deliver passes on the progress that came before an answer, and then the answer.
func (w *waiter) deliver(r *request, answer message) (result, *Error) {
	for range len(w.progress) {
		r.onProgress(<-w.progress)
	}
	return answer.outcome()
}

func (st *stream) endFailure(delivery Delivery) *Error {
	if st.owner.Err() != nil { // only Close gives up a session that has callers
		return poolClosed(delivery)
	}
	e := failure(Unreachable, delivery, i18n.New("mcp.stream_ended"))
	if errors.Is(context.Cause(st.lifetime), errTooLarge) {
		e = tooLarge(delivery)
	}
	e.session = sessionGone
	return e
}
