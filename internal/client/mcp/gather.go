package mcp

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"sync"
)

const blockSize = 64 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// gatherer collects bytes of unknown length in blocks that are used again, and then copies them once. A buffer that
// doubles would leave twice a large result's size behind as garbage.
type gatherer struct{ parts [][]byte }

func (g *gatherer) add(data []byte) {
	for len(data) > 0 {
		if len(g.parts) == 0 || len(g.parts[len(g.parts)-1]) == blockSize {
			g.parts = append(g.parts, blocks.Get().(*[blockSize]byte)[:0])
		}
		last := &g.parts[len(g.parts)-1]
		fits := min(len(data), blockSize-len(*last))
		*last, data = append(*last, data[:fits]...), data[fits:]
	}
}

// bytes may be called once.
func (g *gatherer) bytes() []byte {
	whole := bytes.Join(g.parts, nil)
	for _, part := range g.parts {
		blocks.Put((*[blockSize]byte)(part[:blockSize]))
	}
	return whole
}

// readBody reads a reply that is one document. Its room stays with the meter's account.
func readBody(reply *http.Response, room *meter) ([]byte, error) {
	read := readUnsized
	if reply.ContentLength > 0 {
		read = readSized
	}
	body, err := read(reply, room)
	room.trim(len(body))
	return body, err
}

func readSized(reply *http.Response, room *meter) ([]byte, error) {
	if reply.ContentLength > maxReplyBytes {
		return nil, errTooLarge
	}
	if err := room.cover(reply.ContentLength); err != nil {
		return nil, err
	}
	body := bytes.NewBuffer(make([]byte, 0, reply.ContentLength+bytes.MinRead))
	if _, err := body.ReadFrom(reply.Body); err != nil {
		return nil, err
	}
	return body.Bytes(), nil
}

// readUnsized also reads a compressed reply, which is counted as it is unpacked.
func readUnsized(reply *http.Response, room *meter) ([]byte, error) {
	buffer := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(buffer)
	var body gatherer
	for size := 0; ; {
		count, readErr := reply.Body.Read(buffer[:])
		size += count
		if size > maxReplyBytes {
			return nil, errTooLarge
		}
		if err := room.grow(size); err != nil {
			return nil, err
		}
		body.add(buffer[:count])
		if errors.Is(readErr, io.EOF) {
			return body.bytes(), nil
		}
		if readErr != nil {
			return nil, readErr
		}
	}
}
