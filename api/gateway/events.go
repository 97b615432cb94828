package gateway

import (
	"net/http"
	"slices"
	"time"
)

// writePatience is for each piece of an event, so that only a client that stops reading is dropped.
const (
	writePatience = 10 * time.Second
	piece         = 64 << 10
)

func beginEvents(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
}

func writeEvent(w http.ResponseWriter, message []byte) (open bool) {
	return writeNow(w, slices.Concat([]byte("event: message\ndata: "), message, []byte("\n\n")))
}

func writeNow(w http.ResponseWriter, text []byte) (open bool) {
	stream := http.NewResponseController(w)
	for part := range slices.Chunk(text, piece) {
		_ = stream.SetWriteDeadline(time.Now().Add(writePatience)) // Without one, only a client that stops reading is kept.
		if _, err := w.Write(part); err != nil {
			return false
		}
	}
	return stream.Flush() == nil && stream.SetWriteDeadline(time.Time{}) == nil
}
