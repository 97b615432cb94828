package activities

import (
	"context"

	"sluice/internal/flow"
)

// AdvanceDocument reads a document, or embeds its next passages.
func (a *Activities) AdvanceDocument(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Knowledge.Advance)
}
