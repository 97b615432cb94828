package mcp

import (
	"io"

	"sluice/internal/client/sse"
)

// eventReader reads a server's event stream, and takes room for each event as it comes.
type eventReader struct {
	sse.Reader
	room *meter
}

func newEventReader(body io.Reader, room *meter) *eventReader {
	return &eventReader{Reader: sse.NewReader(body, maxReplyBytes, room), room: room}
}

// isMessage reports whether an event carries JSON-RPC.
func isMessage(event sse.Event) bool {
	return (event.Name == "" || event.Name == "message") && len(event.Data) > 0
}
