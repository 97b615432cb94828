package wire

import (
	"net/http"
	"time"

	"sluice/internal/core/telemetry"
)

// chunkBytes is how much of a reply a client must take within the timeout.
const chunkBytes = 64 << 10

// The limits of an HTTP/2 connection.
const (
	streamsPerConnection = 250
	unreadPerStream      = 256 << 10
)

// DropStalledClients makes a server end a reply when the client has read none of it for the timeout. The timeout
// applies to each chunk of the reply, so it ends neither a slow client that keeps reading nor a client that is waiting
// for Sluice.
func DropStalledClients(server *http.Server, timeout time.Duration) {
	server.ConnState = limitUnsentBytes
	server.HTTP2 = &http.HTTP2Config{
		// A stream's deadline works by sending a frame, which a client that reads nothing of its connection never takes.
		WriteByteTimeout: timeout,
		// A body that waits for room is not read. If such bodies could fill their connection's window, they would stop
		// every other body on it, and so also those whose room they wait for.
		MaxConcurrentStreams:          streamsPerConnection,
		MaxReceiveBufferPerStream:     unreadPerStream,
		MaxReceiveBufferPerConnection: streamsPerConnection * unreadPerStream,
	}
	next := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		timed := &timedWriter{ResponseWriter: w, connection: *http.NewResponseController(w), timeout: timeout}
		next.ServeHTTP(timed, r)
		// This deadline is for what net/http still has in its buffers. net/http clears it before the next request.
		timed.setDeadline()
	})
}

// timedWriter has a deadline only while it writes, because HTTP/2 would also end an idle stream at its deadline.
type timedWriter struct {
	http.ResponseWriter
	connection http.ResponseController
	timeout    time.Duration
	deadline   time.Time
	// failure is the first error, after which nothing more is written.
	failure error
}

func (w *timedWriter) Write(data []byte) (written int, _ error) {
	for w.failure == nil {
		w.setDeadline()
		chunk := data[written:min(written+chunkBytes, len(data))]
		count, err := w.ResponseWriter.Write(chunk)
		w.finish(err)
		written += count
		if written == len(data) {
			break
		}
	}
	return written, w.failure
}

// FlushError is what [http.ResponseController] looks for.
func (w *timedWriter) FlushError() error {
	if w.failure == nil {
		w.setDeadline()
		w.finish(w.connection.Flush())
	}
	return w.failure
}

// Unwrap lets [http.ResponseController] reach the connection.
func (w *timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *timedWriter) setDeadline() {
	if w.failure == nil {
		w.deadline = time.Now().Add(w.timeout)
		_ = w.connection.SetWriteDeadline(w.deadline) // If the connection is broken, the write says so.
	}
}

// finish records the result of a write, and clears its deadline unless the client has stalled.
func (w *timedWriter) finish(err error) {
	w.failure = err
	hasStalled := err != nil && !time.Now().Before(w.deadline)
	if hasStalled {
		telemetry.StalledClients.Inc()
		return
	}
	_ = w.connection.SetWriteDeadline(time.Time{})
}
