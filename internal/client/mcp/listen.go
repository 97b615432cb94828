package mcp

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/i18n"
)

// The lists whose changes a server can announce.
const (
	Tools     = "tools"
	Prompts   = "prompts"
	Resources = "resources"
)

const (
	// assumeOpenAfter is how long to wait for a stream's headers, which some servers send only with the first event.
	assumeOpenAfter = 250 * time.Millisecond
	reopenPause     = time.Second
)

// ErrNoNotices is the answer of Listen about a server that announces no changes.
var ErrNoNotices = errors.New("the server announces no changes")

// Listen calls changed with the name of each list that a server says has changed, until ctx or the stream ends. It
// calls opened once the subscription is in place. Neither function may block.
func (p *Pool) Listen(ctx context.Context, t Target, opened func(), changed func(list string)) error {
	opened = sync.OnceFunc(opened)
	t.Account = "" // The listener gets a session of its own.
	t.onNotification = func(method string) {
		list, isChange := strings.CutSuffix(strings.TrimPrefix(method, "notifications/"), "/list_changed")
		if isChange {
			changed(list)
		} else if method == "notifications/subscriptions/acknowledged" {
			opened()
		}
	}
	l, _, err := p.acquire(ctx, t)
	if err != nil {
		return err
	}
	defer p.release(l)
	if !l.session.announcesChanges {
		return ErrNoNotices
	}

	err = l.session.subscribe(ctx, t.Header, opened)
	switch {
	case err == nil:
		return nil
	case err.Status == http.StatusMethodNotAllowed, err.hasCode(codeMethodNotFound):
		return ErrNoNotices
	default:
		return err
	}
}

// subscribe receives the server's notifications in the way of the session's transport, until they end.
func (s *session) subscribe(ctx context.Context, credential http.Header, opened func()) *Error {
	switch s.transport {
	case Streamable:
		const params = `"notifications":{"toolsListChanged":true,"promptsListChanged":true,"resourcesListChanged":true}`
		subscription := s.newRequest(credential, "subscriptions/listen", []byte(params))
		subscription.endless = true
		_, err := s.exchange(ctx, subscription)
		return err
	case StreamableLegacy:
		return s.readStandaloneStream(ctx, credential, opened)
	default:
		// The one stream of HTTP+SSE already carries the notifications.
		opened()
		select {
		case <-ctx.Done():
		case <-s.stream.lifetime.Done():
		}
		return nil
	}
}

func declaresListChanged(capabilities map[string]jsontext.Value) bool {
	for _, list := range []string{Tools, Prompts, Resources} {
		if members(capabilities[list])["listChanged"].Kind() == 't' {
			return true
		}
	}
	return false
}

// readStandaloneStream opens the GET stream of a legacy streamable server, and reads it until it ends. That stream
// carries the server's requests and notifications that belong to no call.
func (s *session) readStandaloneStream(ctx context.Context, credential http.Header, opened func()) *Error {
	assumeOpen := time.AfterFunc(assumeOpenAfter, opened)
	defer assumeOpen.Stop()
	reply, err := s.open(ctx, http.MethodGet, nil, &request{credential: credential})
	if err != nil {
		return err
	}
	defer reply.close()
	if !isEventStream(reply.Response) {
		return failure(Protocol, NotRun, i18n.New("mcp.no_event_stream"))
	}
	opened()

	room := s.pool.newStreamMeter(ctx, "", reply.abort)
	defer room.account.Close()
	events := newEventReader(reply.Body, room)
	defer events.Release()
	for {
		events.RenewLimit()
		event, err := events.Next()
		if err != nil {
			return nil //nolint:nilerr // A server may close this stream at any time.
		}
		for m := range parseMessages(event.Data) {
			if !m.isRequest() {
				s.handleNotification(m)
			} else if response := s.handleServerRequest(m, noCall); response != "" {
				_ = s.sendOneWay(ctx, credential, http.MethodPost, response)
			}
		}
	}
}

// keepStandaloneStream reads the standalone stream in the background for as long as lifetime, and reopens it unless the
// server refuses. It returns once the stream is open or has been refused.
func (s *session) keepStandaloneStream(lifetime context.Context, credential http.Header) {
	opening, opened := context.WithCancel(lifetime)
	defer opened()
	started := s.pool.spawn(func() {
		defer opened()
		for lifetime.Err() == nil {
			if err := s.readStandaloneStream(lifetime, credential, opened); err != nil {
				return
			}
			waitAtMost(reopenPause, lifetime.Done())
		}
	})
	if started {
		<-opening.Done()
	}
}

func (s *session) handleNotification(m message) {
	if s.onNotification != nil && m.method != "" {
		s.onNotification(m.method)
	}
}
