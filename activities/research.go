package activities

import (
	"context"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"

	"sluice/internal/core/flow"
	"sluice/internal/research"
)

// Research holds the activities of a research job.
type Research struct {
	Research *research.Service
}

// FetchLeads fetches a search's next page and stores its leads. After the last page it ends the search.
func (a *Research) FetchLeads(ctx context.Context, id uuid.UUID) (flow.SearchState, error) {
	return a.Research.FetchNextPage(ctx, id, activity.GetWorkerStopChannel(ctx))
}

// ChargeForSearch closes the hold of a search that has ended, if the cost of its last call is known.
func (a *Research) ChargeForSearch(ctx context.Context, id uuid.UUID) (flow.SearchState, error) {
	return a.Research.CloseHold(ctx, id)
}

// GiveUpSearch ends a search whose step keeps failing, and tells its owner.
func (a *Research) GiveUpSearch(ctx context.Context, id uuid.UUID) error {
	return a.Research.GiveUp(ctx, id)
}
