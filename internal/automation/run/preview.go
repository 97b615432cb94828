package run

import (
	"context"
	"strings"
	"sync"
	"time"

	"sluice/internal/core/store"
)

// previewInterval is how often the text of a turn is stored while the model is writing it.
const previewInterval = 250 * time.Millisecond

// streamedText collects a model's text as it arrives. It is safe for concurrent use.
type streamedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *streamedText) add(piece string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text.WriteString(piece)
}

func (t *streamedText) soFar() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// storePreviews stores the text as the run's output whenever the text has grown, until ctx ends.
func (a *attempt) storePreviews(ctx context.Context, text *streamedText) {
	ticks := time.Tick(previewInterval)
	storedLength := 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		preview := text.soFar()
		if len(preview) == storedLength {
			continue
		}
		err := a.change(ctx, func(ctx context.Context, tx *store.Tx) error {
			return tx.SetRunOutput(ctx, a.seal(outputField, preview), a.run.ID)
		})
		// A failure costs only the preview, and the next tick tries again.
		if err == nil {
			storedLength = len(preview)
		}
	}
}
