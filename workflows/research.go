package workflows

import (
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.ResearchJob, ResearchJob) }

// ResearchJob takes a search through its source a page at a time, and waits while the source is busy or a vendor's call
// is under way. For a job that has ended with its cost in doubt, it runs again once that is known, to close the hold.
func ResearchJob(ctx workflow.Context, id string) error {
	return repeatUntilDone(ctx, flow.ResearchJob, flow.AdvanceResearch, id)
}
