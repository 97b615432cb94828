package activities

import (
	"context"

	"sluice/internal/core/flow"
)

// AdvanceResearch takes a research job one page further, or closes the hold of one that has ended.
func (a *Activities) AdvanceResearch(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Research.Advance)
}
