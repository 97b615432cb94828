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
	// assumeOpenAfter is short, since some servers send a stream's headers only with its first event.
	assumeOpenAfter = 250 * time.Millisecond
	reopenPause     = time.Second
)

// ErrNoNotices is the answer of Listen about a server that announces no changes.
var ErrNoNotices = errors.New("the server announces no changes")

// Listen calls changed with the name of each list that a server says has changed, until ctx or the stream ends. It calls
// opened once it would hear of that. Neither may block.
func (p *Pool) Listen(ctx context.Context, t Target, opened func(), changed func(list string)) error {
	opened = sync.OnceFunc(opened)
	t.Account, t.onNotification = "", func(method string) {
		if list, is := strings.CutSuffix(strings.TrimPrefix(method, "notifications/"), "/list_changed"); is {
			changed(list)
		} else if method == "notifications/subscriptions/acknowledged" {
			opened()
		}
	}
	l, _, failure := p.acquire(ctx, t)
	if failure != nil {
		return failure
	}
	defer p.release(l)
	switch s := l.session; {
	case !s.announcesChanges:
		return ErrNoNotices
	case s.transport == Streamable:
		subscription := s.newRequest(t.Header, "subscriptions/listen",
			[]byte(`"notifications":{"toolsListChanged":true,"promptsListChanged":true,"resourcesListChanged":true}`))
		subscription.endless = true
		_, failure = s.exchange(ctx, subscription)
	case s.transport == StreamableLegacy:
		failure = s.readStandaloneStream(ctx, t.Header, opened)
	default:
		opened()
		select {
		case <-ctx.Done():
		case <-s.stream.lifetime.Done():
		}
	}
	switch {
	case failure == nil:
		return nil
	case failure.Status == http.StatusMethodNotAllowed, failure.hasCode(codeMethodNotFound):
		return ErrNoNotices
	}
	return failure
}

func declaresListChanged(capabilities map[string]jsontext.Value) bool {
	for _, list := range []string{Tools, Prompts, Resources} {
		if members(capabilities[list])["listChanged"].Kind() == 't' {
			return true
		}
	}
	return false
}

// readStandaloneStream reads the stream on which an old-era streamable server says what belongs to no request, until it ends.
func (s *session) readStandaloneStream(ctx context.Context, credential http.Header, opened func()) *Error {
	defer time.AfterFunc(assumeOpenAfter, opened).Stop()
	reply, err := s.open(ctx, http.MethodGet, nil, &request{credential: credential})
	if err != nil {
		return err
	}
	defer reply.close()
	if !isEventStream(reply.Response) {
		return failure(Protocol, NotRun, i18n.New("mcp.no_event_stream"))
	}
	opened()
	events := newEventReader(reply.Body, s.pool.newStreamMeter(ctx, "", reply.abort))
	defer events.room.account.Close()
	defer events.Release()
	for {
		events.RenewLimit()
		e, err := events.Next()
		if err != nil {
			return nil //nolint:nilerr // A server may close this stream at any time.
		}
		for m := range parseMessages(e.Data) {
			if m.method == "" || !m.hasID() {
				s.handleNotification(m)
			} else if answer := s.handleServerRequest(m, 0); answer != "" {
				_ = s.sendOneWay(ctx, credential, http.MethodPost, answer)
			}
		}
	}
}

// keepStandaloneStream has a session's requests heard for as long as life, unless the server refuses the stream.
func (s *session) keepStandaloneStream(life context.Context, credential http.Header) {
	opening, opened := context.WithCancel(life)
	if s.pool.spawn(func() {
		defer opened()
		for life.Err() == nil && s.readStandaloneStream(life, credential, opened) == nil {
			waitAtMost(reopenPause, life.Done())
		}
	}) {
		<-opening.Done()
	}
	opened()
}

func (s *session) handleNotification(m message) {
	if s.onNotification != nil && m.method != "" {
		s.onNotification(m.method)
	}
}
