package modelserver

import (
	"fmt"
	"net/http"
	"slices"

	"sluice/internal/core/rawjson"
)

// stream writes one reply as server-sent events.
type stream struct {
	w       http.ResponseWriter
	gone    <-chan struct{}
	request Request
	newID   func(prefix string) string
}

func (s *stream) send(event string, data []byte) {
	if event != "" {
		_, _ = fmt.Fprintf(s.w, "event: %s\n", event)
	}
	_, _ = fmt.Fprintf(s.w, "data: %s\n\n", data)
	_ = http.NewResponseController(s.w).Flush()
}

// say sends a reply's text around its pause, and reports whether the client is still there.
func (s *stream) say(r Reply, send func(piece string)) bool {
	inPieces(r.Text, send)
	if r.Pause != nil {
		select {
		case <-r.Pause:
		case <-s.gone:
			return false
		}
	}
	inPieces(r.More, send)
	return true
}

// inPieces cuts a text in up to three, between characters.
func inPieces(text string, send func(piece string)) {
	runes := []rune(text)
	for piece := range slices.Chunk(runes, len(runes)/3+1) {
		send(string(piece))
	}
}

// sign makes a signature that the server can check without remembering it.
func sign(thinking string) string { return fmt.Sprintf("signed:%x", thinking) }

func encode(value object) []byte {
	data, _ := rawjson.Marshal(value) // It holds only strings, numbers, lists and objects.
	return data
}
