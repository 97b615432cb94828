package mcp

import (
	"net/http"
	"slices"
)

func beginEvents(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
}

// writeEvent takes the parts of a message that has no line break.
func writeEvent(w http.ResponseWriter, message ...[]byte) (open bool) {
	return writeNow(w, slices.Concat([][]byte{[]byte("event: message\ndata: ")}, message, [][]byte{[]byte("\n\n")})...)
}

// writeNow reports false once the client has gone, or has been dropped for not reading.
func writeNow(w http.ResponseWriter, parts ...[]byte) (open bool) {
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return false
		}
	}
	return http.NewResponseController(w).Flush() == nil
}
