package activities

import (
	"context"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"

	"sluice/internal/core/flow"
)

// AdvanceDocument reads a document, or embeds its next passages.
func (a *Activities) AdvanceDocument(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, func(ctx context.Context, id uuid.UUID) (flow.Step, error) {
		return a.Knowledge.Advance(ctx, id, activity.GetWorkerStopChannel(ctx))
	})
}
