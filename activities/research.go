package activities

import (
	"context"

	"sluice/internal/core/flow"
	"sluice/internal/research"
)

// Research holds the activities of a research job.
type Research struct {
	Research *research.Service
}

// AdvanceResearch takes a research job one page further, or closes the hold of one that has ended.
func (a *Research) AdvanceResearch(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Research.Advance)
}
