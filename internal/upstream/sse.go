package upstream

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"
)

const (
	// progressBacklog is how far a caller may lag before it misses progress, since the stream waits for no one.
	progressBacklog = 256
	maxOpenAnswers  = 8
)

// stream is the one event stream that carries every answer of an HTTP+SSE session.
type stream struct {
	life  context.Context
	close context.CancelCauseFunc
	// answering bounds the replies to the server's own requests that are under way.
	answering chan struct{}

	mu      sync.Mutex
	waiting map[int64]*waiter
	// credential is that of the newest request, and answers the server's own requests.
	credential http.Header
}

type waiter struct {
	answer   chan message
	progress chan Progress
}

// openStream opens an HTTP+SSE stream within ctx, and keeps it for as long as life.
func (p *Pool) openStream(ctx, life context.Context, t Target) (*session, *Error) {
	st := &stream{answering: make(chan struct{}, maxOpenAnswers), waiting: map[int64]*waiter{}, credential: t.Header}
	st.life, st.close = context.WithCancelCause(life)
	defer context.AfterFunc(ctx, func() { st.close(nil) })()

	s := &session{pool: p, transport: SSE, url: t.URL, stream: st}
	reply, err := s.send(st.life, ctx, http.MethodGet, nil, &request{credential: t.Header}) //nolint:bodyclose // hangUp closes it.
	if err != nil {
		st.close(nil)
		return nil, err
	}
	events := newEventReader(reply.Body)
	hangUp := func() {
		st.close(nil)
		_ = reply.Body.Close()
		events.release()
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
		return "", failure(Protocol, NotRun, "The server did not open an event stream.")
	}
	impatience := time.AfterFunc(s.pool.endpointWait, func() { s.stream.close(nil) })
	defer impatience.Stop()
	for {
		e, err := events.next()
		if err != nil && ctx.Err() != nil {
			return "", contextFailure(ctx, NotRun)
		}
		if err != nil {
			return "", failure(Protocol, NotRun, "The server's event stream named no endpoint.")
		}
		if e.name != "endpoint" {
			continue
		}
		// The credential goes to the endpoint, so it must be where the credential was meant for.
		endpoint, err := reply.Request.URL.Parse(strings.TrimSpace(string(e.data)))
		if err != nil || !stayedOnOrigin(reply) || !sameOrigin(endpoint, reply.Request.URL) {
			foreign := failure(Protocol, NotRun, "The server's event stream named an endpoint outside the origin of its URL.")
			foreign.session = sessionGone
			return "", foreign
		}
		return endpoint.String(), nil
	}
}

// dispatch hands each message to whoever waits for it, until the stream ends.
func (s *session) dispatch(events *eventReader) error {
	for {
		events.budget = maxReplyBytes
		e, err := events.next()
		if err != nil {
			return err
		}
		if e.isMessage() {
			for m := range parseMessages(e.data) {
				s.route(m)
			}
		}
	}
}

func (s *session) route(m message) {
	st := s.stream
	id, progress, isProgress := progressOf(m)
	if !isProgress {
		id, _ = m.numericID()
	}
	st.mu.Lock()
	w, credential := st.waiting[id], st.credential
	st.mu.Unlock()

	switch {
	case m.method != "" && m.hasID():
		answer := answerTo(m)
		st.answering <- struct{}{}
		if !s.pool.spawn(func() {
			defer func() { <-st.answering }()
			s.courtesy(credential, http.MethodPost, answer)
		}) {
			<-st.answering
		}
	case w == nil:
	case isProgress:
		offer(w.progress, progress)
	case m.method == "":
		offer(w.answer, m)
	}
}

func offer[T any](to chan T, value T) {
	select {
	case to <- value:
	default:
	}
}

// await registers a request, and returns the function that withdraws it.
func (st *stream) await(r *request) (*waiter, func()) {
	w := &waiter{answer: make(chan message, 1)}
	if r.onProgress != nil {
		w.progress = make(chan Progress, progressBacklog)
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	st.waiting[r.id], st.credential = w, r.credential
	return w, func() {
		st.mu.Lock()
		defer st.mu.Unlock()
		delete(st.waiting, r.id)
	}
}

// exchangeOverStream is an exchange in HTTP+SSE, where the POST is only acknowledged.
func (s *session) exchangeOverStream(ctx context.Context, r *request) (result, *Error) {
	st := s.stream
	w, withdraw := st.await(r)
	defer withdraw()

	// Some servers acknowledge only after the tool has run, so the stream is served meanwhile.
	posting, abort := context.WithCancel(ctx)
	defer abort()
	defer context.AfterFunc(st.life, abort)()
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

	var over <-chan struct{}
	for {
		var err *Error
		select {
		case progress := <-w.progress:
			r.onProgress(progress)
			continue
		case m := <-w.answer:
			if over == nil {
				awaitBriefly(acknowledged)
			}
			return w.deliver(r, m)
		case err = <-acknowledged:
			if err == nil {
				over = posting.Done()
				continue
			}
		case <-over:
			err = contextFailure(posting, Unknown)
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

// awaitBriefly lets an acknowledgement that its answer has overtaken arrive,
// because aborting the POST would cost its connection.
func awaitBriefly(acknowledged <-chan *Error) {
	select {
	case <-acknowledged:
	case <-time.After(100 * time.Millisecond):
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
	e := failure(Unreachable, delivery, "The server's event stream ended before it answered.")
	if errors.Is(context.Cause(st.life), errTooLarge) {
		e = tooLarge(delivery)
	}
	e.session = sessionGone
	return e
}
