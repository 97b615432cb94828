package mcp

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"
)

const (
	maxRefusedSends = 3
	// maxDiscards keeps a busy pool from feeding one request idle connections for ever.
	maxDiscards = 256
	// recentIdleTime is far below the few seconds after which the most impatient servers close an idle connection.
	recentIdleTime = 500 * time.Millisecond
)

// sentError marks a failure after a request had a connection to go out on.
// Every other error of http.Client.Do proves that the request did not run.
type sentError struct{ error }

func (e *sentError) Unwrap() error { return e.error }

// sendMode is how much care a request needs. It travels in the request's
// context, so that it holds on every hop of a redirect.
type sendMode int

const (
	repeatable sendMode = iota
	once
	onceOnRecentConnection
	onceOnFreshConnection
)

// avoids reports whether a request should not go out on a connection, because its server may be just closing it.
func (m sendMode) avoids(info httptrace.GotConnInfo) bool {
	if !info.WasIdle || multiplexed(info.Conn) {
		return false
	}
	return m == onceOnFreshConnection || (m == onceOnRecentConnection && info.IdleTime > recentIdleTime)
}

type sendModeKey struct{}

// onceTransport takes the decision to resend away from net/http, which replays
// a POST that has an Idempotency-Key header or whose HTTP/2 stream was reset
// with PROTOCOL_ERROR. In both cases the tool may have run.
type onceTransport struct{ next http.RoundTripper }

func (t onceTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	mode, _ := req.Context().Value(sendModeKey{}).(sendMode)
	send := t.next.RoundTrip
	if mode != repeatable {
		send = func(req *http.Request) (*http.Response, error) { return t.sendOnce(req, mode) }
	}
	reply, err := send(req)
	if err != nil || req.Method != http.MethodPost {
		return reply, err
	}
	// The server may have acted before it sent one of these, so a failure to follow
	// it must not pass for a non-run.
	switch reply.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther:
		reply.Header.Del("Location")
	}
	return reply, nil
}

// sendOnce sends a request again only while it provably has not been processed.
func (t onceTransport) sendOnce(req *http.Request, mode sendMode) (*http.Response, error) {
	body := req.Body
	refusals, discards := 0, 0
	for {
		var connected, discarded atomic.Bool
		mayDiscard := discards < maxDiscards
		trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
			// net/http cannot be asked for a new connection, but one that is closed here carries no byte.
			if mayDiscard && mode.avoids(info) {
				_ = info.Conn.Close()
				discarded.Store(true)
				return
			}
			connected.Store(true)
		}}
		attempt := req.WithContext(httptrace.WithClientTrace(req.Context(), trace))
		attempt.Body = body
		attempt.GetBody = nil // Without this, net/http cannot replay the request.
		reply, err := t.next.RoundTrip(attempt)
		switch {
		case err == nil:
			return reply, nil
		case connected.Load() && !provablyUnprocessed(err):
			return nil, &sentError{err}
		case connected.Load() && refusals < maxRefusedSends:
			refusals++
		case !connected.Load() && discarded.Load():
			discards++
		default:
			return nil, err
		}
		body, err = req.GetBody()
		if err != nil {
			return nil, err
		}
	}
}

// multiplexed connections carry other calls, and announce their closing, so they are kept.
func multiplexed(conn net.Conn) bool {
	secure, ok := conn.(interface{ ConnectionState() tls.ConnectionState })
	return ok && secure.ConnectionState().NegotiatedProtocol == "h2"
}

// provablyUnprocessed recognizes the errors by which HTTP guarantees that a request was not processed. net/http exports
// none of them. Should their wording change, a call is reported as Unknown, which is the safe side.
func provablyUnprocessed(err error) bool {
	const cannotRetry = "http2: Transport: cannot retry err "
	text := err.Error()
	closedWhileIdle := strings.HasSuffix(text, "http: server closed idle connection")
	afterGoAway := strings.Contains(text, cannotRetry+"[http2: Transport received Server's graceful shutdown GOAWAY]")
	refusedStream := strings.Contains(text, cannotRetry+"[stream error: ") && strings.Contains(text, "; REFUSED_STREAM;")
	return closedWhileIdle || afterGoAway || refusedStream
}
