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

// FindDocument returns what a document needs next.
func (a *Intake) FindDocument(ctx context.Context, id uuid.UUID) (flow.DocumentState, error) {
	return a.Knowledge.IntakeState(ctx, id)
}

// ReadWithQuickReader cuts a small file into passages, or finds that it needs the main reader.
func (a *Intake) ReadWithQuickReader(ctx context.Context, id uuid.UUID) (flow.DocumentState, error) {
	return a.Knowledge.ReadWithQuickReader(ctx, id, activity.GetWorkerStopChannel(ctx))
}

// ReadWithMainReader cuts any file into passages.
func (a *Intake) ReadWithMainReader(ctx context.Context, id uuid.UUID) (flow.DocumentState, error) {
	return a.Knowledge.ReadWithMainReader(ctx, id, activity.GetWorkerStopChannel(ctx))
}

// EmbedBatch stores the vectors of a document's next passages.
func (a *Intake) EmbedBatch(ctx context.Context, id uuid.UUID) (flow.DocumentState, error) {
	return a.Knowledge.EmbedBatch(ctx, id, activity.GetWorkerStopChannel(ctx))
}

// FailEmbedding ends a document whose embedding model stays away.
func (a *Intake) FailEmbedding(ctx context.Context, id uuid.UUID) error {
	return a.Knowledge.FailEmbedding(ctx, id)
}

// GiveUpIntake ends a document that Sluice cannot take further.
func (a *Intake) GiveUpIntake(ctx context.Context, id uuid.UUID) error {
	return a.Knowledge.GiveUpIntake(ctx, id)
}
