package mcp

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"sync"
	"time"
)

// maxFieldBytes bounds every field of an event but its data.
const maxFieldBytes = 4 << 10

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 8<<10) }}

type event struct {
	name string
	data []byte
}

func (e event) isMessage() bool { return (e.name == "" || e.name == "message") && len(e.data) > 0 }

// eventReader parses a text/event-stream. Each event's data is its own buffer,
// so a result can be handed on without another copy.
type eventReader struct {
	in      *bufio.Reader
	budget  int // how many more bytes may be read
	afterCR bool

	// room counts an event from its first byte until the next event is asked for. size is that event's length so far.
	room *meter
	size int

	lastID string
	retry  time.Duration
}

func newEventReader(body io.Reader) *eventReader {
	in, _ := readers.Get().(*bufio.Reader)
	in.Reset(body)
	return &eventReader{in: in, budget: maxReplyBytes}
}

func (r *eventReader) release() {
	r.room.trim(0)
	r.in.Reset(nil)
	readers.Put(r.in)
}

// next returns the next event, which may have no data.
func (r *eventReader) next() (event, error) {
	r.room.trim(0)
	r.size = 0
	e, err := r.read()
	if err != nil {
		r.size = 0
	}
	r.room.trim(r.size)
	return e, err
}

func (r *eventReader) read() (event, error) {
	var e event
	id := r.lastID
	for {
		line, err := r.line()
		if err == io.EOF && len(line)+len(e.data) > 0 { //nolint:errorlint // Only a clean end counts, and readers never wrap that.
			// Some servers end without the blank line. JSON that was cut short fails to parse later.
			r.field(&e, &id, line)
			return e, nil
		}
		if err != nil {
			return event{}, err
		}
		if len(line) == 0 {
			// An id counts only once its event is whole, or resuming would skip that event.
			r.lastID = id
			return e, nil
		}
		r.field(&e, &id, line)
	}
}

func (r *eventReader) field(e *event, id *string, line []byte) {
	name, value, _ := bytes.Cut(bytes.TrimPrefix(line, byteOrderMark), []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	if string(name) != "data" && len(value) > maxFieldBytes {
		return
	}
	switch string(name) {
	case "data":
		if len(e.data) == 0 {
			e.data = value
		} else {
			e.data = append(append(e.data, '\n'), value...)
		}
	case "event":
		e.name = string(value)
	case "id":
		*id = string(value)
	case "retry":
		if millis, err := strconv.ParseUint(string(value), 10, 32); err == nil {
			r.retry = time.Duration(millis) * time.Millisecond
		}
	}
}

// line reads up to an LF, a CRLF or a lone CR.
func (r *eventReader) line() ([]byte, error) {
	var line gatherer
	for {
		if _, err := r.in.Peek(1); err != nil {
			return line.bytes(), err
		}
		chunk, _ := r.in.Peek(r.in.Buffered())
		if r.afterCR {
			if r.afterCR = false; chunk[0] == '\n' {
				_, _ = r.in.Discard(1)
				continue
			}
		}
		end := lineEnd(chunk)
		used := min(end+1, len(chunk))
		if r.budget -= used; r.budget < 0 {
			return nil, errTooLarge
		}
		r.size += used
		if err := r.room.grow(r.size); err != nil {
			return nil, err
		}
		line.add(chunk[:end])
		r.afterCR = end < len(chunk) && chunk[end] == '\r'
		_, _ = r.in.Discard(used)
		if end < len(chunk) {
			return line.bytes(), nil
		}
	}
}

// lineEnd is the offset of the first CR or LF, or else the length. Two
// vectorized searches are many times faster than one bytes.IndexAny.
func lineEnd(chunk []byte) int {
	if i := bytes.IndexByte(chunk, '\n'); i >= 0 {
		chunk = chunk[:i]
	}
	if i := bytes.IndexByte(chunk, '\r'); i >= 0 {
		return i
	}
	return len(chunk)
}
