package activities

import (
	"context"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"

	"sluice/internal/core/flow"
	"sluice/internal/knowledge"
)

// Intake holds the activities of a document's intake.
type Intake struct {
	Knowledge *knowledge.Service
}

// AdvanceDocument reads a document, or embeds its next passages.
func (a *Intake) AdvanceDocument(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, func(ctx context.Context, id uuid.UUID) (flow.Step, error) {
		return a.Knowledge.Advance(ctx, id, activity.GetWorkerStopChannel(ctx))
	})
}
