// Package sse reads server-sent events, the text/event-stream format in which MCP servers and models stream.
//
// The reader bounds how much it reads, and can ask for memory before it buffers an event, because the other end is
// not trusted.
package sse

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"sync"
	"time"

	"sluice/internal/core/inflight"
)

// maxFieldBytes bounds every field of an event but its data. A longer field is ignored.
const maxFieldBytes = 4 << 10

// ErrTooLarge means that the stream is longer than the reader's limit.
var ErrTooLarge = errors.New("reply over the size limit")

var (
	byteOrderMark   = []byte("\xef\xbb\xbf")
	bufferedReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 8<<10) }}
)

// Event is one event of a stream.
type Event struct {
	Name string
	// Data belongs to the caller, who can keep it without a copy. It may be empty.
	Data []byte
	// Unterminated is set if the stream ended before the event's blank line. Some servers always end that way, so
	// the data may be whole or cut short.
	Unterminated bool
}

// Meter accounts for the memory that one event takes, from its first byte until the next event is asked for.
type Meter interface {
	// Grow is called before the event grows to size bytes. It may wait, and its error ends the read.
	Grow(size int) error
	// Trim says that the event needs no more than size bytes.
	Trim(size int)
}

// Unmetered is the [Meter] that counts nothing.
type Unmetered struct{}

// Grow always succeeds.
func (Unmetered) Grow(int) error { return nil }

// Trim does nothing.
func (Unmetered) Trim(int) {}

// Reader parses a stream. It must not be copied after its first use.
type Reader struct {
	// LastID is the id of the last whole event that had one. A client resumes the stream from it.
	LastID string
	// Retry is how long the server asked its client to wait before it reconnects, or zero.
	Retry time.Duration

	in    *bufio.Reader
	meter Meter

	limit     int
	bytesRead int
	eventSize int
	// afterCR is set if the last line ended with a CR, so that an LF after it ends no further line.
	afterCR bool
}

// NewReader returns a reader that fails with [ErrTooLarge] after limit bytes. The caller must release it.
func NewReader(body io.Reader, limit int, meter Meter) Reader {
	in := bufferedReaders.Get().(*bufio.Reader)
	in.Reset(body)
	return Reader{in: in, limit: limit, meter: meter}
}

// Release gives back the reader's memory. It does not close the body.
func (r *Reader) Release() {
	r.meter.Trim(0)
	r.in.Reset(nil)
	bufferedReaders.Put(r.in)
}

// Resume goes on with the body of a new connection to the same stream.
func (r *Reader) Resume(body io.Reader) { r.in.Reset(body) }

// RenewLimit starts counting towards the limit again. A stream without an end calls it before each event.
func (r *Reader) RenewLimit() { r.bytesRead = 0 }

// Next returns the next event, or [io.EOF] at the end of the stream.
func (r *Reader) Next() (Event, error) {
	r.meter.Trim(0)
	r.eventSize = 0
	event, err := r.readEvent()
	if err != nil {
		r.meter.Trim(0)
		return Event{}, err
	}
	r.meter.Trim(r.eventSize)
	return event, nil
}

func (r *Reader) readEvent() (Event, error) {
	var event Event
	id := r.LastID
	for {
		line, err := r.readLine()
		endedCleanly := err == io.EOF //nolint:errorlint // Readers never wrap the error of a clean end.
		if endedCleanly && len(line)+len(event.Data) > 0 {
			r.readField(&event, &id, line)
			event.Unterminated = true
			return event, nil
		}
		if err != nil {
			return Event{}, err
		}
		if len(line) == 0 {
			// An id counts only once its event is whole, or resuming would skip that event.
			r.LastID = id
			return event, nil
		}
		r.readField(&event, &id, line)
	}
}

func (r *Reader) readField(event *Event, id *string, line []byte) {
	name, value, _ := bytes.Cut(bytes.TrimPrefix(line, byteOrderMark), []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	if string(name) != "data" && len(value) > maxFieldBytes {
		return
	}
	switch string(name) {
	case "data":
		if len(event.Data) == 0 {
			event.Data = value
		} else {
			event.Data = append(event.Data, '\n')
			event.Data = append(event.Data, value...)
		}
	case "event":
		event.Name = string(value)
	case "id":
		*id = string(value)
	case "retry":
		if millis, err := strconv.ParseUint(string(value), 10, 32); err == nil {
			r.Retry = time.Duration(millis) * time.Millisecond
		}
	}
}

// readLine reads up to an LF, a CRLF or a lone CR.
func (r *Reader) readLine() ([]byte, error) {
	var line inflight.BlockBuffer
	for {
		if _, err := r.in.Peek(1); err != nil {
			return line.Finish(), err
		}
		// Peeking at and discarding bytes that are already buffered cannot fail.
		chunk, _ := r.in.Peek(r.in.Buffered())
		endsCRLF := r.afterCR && chunk[0] == '\n'
		r.afterCR = false
		if endsCRLF {
			_, _ = r.in.Discard(1)
			continue
		}

		end := lineEnd(chunk)
		consumed := min(end+1, len(chunk))
		if err := r.count(consumed); err != nil {
			return nil, err
		}
		line.Append(chunk[:end])
		complete := end < len(chunk)
		r.afterCR = complete && chunk[end] == '\r'
		_, _ = r.in.Discard(consumed)
		if complete {
			return line.Finish(), nil
		}
	}
}

// count charges bytes to the limit and to the meter, before they are kept.
func (r *Reader) count(size int) error {
	r.bytesRead += size
	if r.bytesRead > r.limit {
		return ErrTooLarge
	}
	r.eventSize += size
	return r.meter.Grow(r.eventSize)
}

// lineEnd is the offset of the first CR or LF, or else the length. Two vectorized searches are many times faster than
// one bytes.IndexAny.
func lineEnd(chunk []byte) int {
	if i := bytes.IndexByte(chunk, '\n'); i >= 0 {
		chunk = chunk[:i]
	}
	if i := bytes.IndexByte(chunk, '\r'); i >= 0 {
		return i
	}
	return len(chunk)
}
