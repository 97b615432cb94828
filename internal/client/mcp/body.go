package mcp

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"sluice/internal/core/inflight"
)

// readBody reads a reply that is one document. Its room stays with the meter's account.
func readBody(reply *http.Response, room *meter) ([]byte, error) {
	read := readUnsized
	if reply.ContentLength > 0 {
		read = readSized
	}
	body, err := read(reply, room)
	room.Trim(len(body))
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
	var body inflight.BlockBuffer
	for size := 0; ; {
		count, readErr := body.ReadOnce(reply.Body)
		size += count
		if size > maxReplyBytes {
			return nil, errTooLarge
		}
		if err := room.Grow(size); err != nil {
			return nil, err
		}
		if errors.Is(readErr, io.EOF) {
			return body.Finish(), nil
		}
		if readErr != nil {
			return nil, readErr
		}
	}
}
