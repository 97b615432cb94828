package workflows

import (
	"context"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() { defineForRow(flow.Intake, Intake, intake.GiveUpIntake) }

var intake *activities.Intake

// embeddingRetryWindow is how long an embedding model that is busy or away is asked again.
const embeddingRetryWindow = 15 * time.Minute

// Intake reads a document, and then embeds it batch by batch.
func Intake(ctx workflow.Context, id uuid.UUID) error {
	document, err := get(ctx, inline, intake.FindDocument, id)
	if err != nil {
		return err
	}
	for document.Stage == flow.DocumentNeedsQuickReader {
		document, err = getInTurn(ctx, "the quick reader", intake.ReadWithQuickReader, id)
		if err != nil {
			return err
		}
	}
	for document.Stage == flow.DocumentNeedsMainReader {
		document, err = getInTurn(ctx, "the main reader", intake.ReadWithMainReader, id)
		if err != nil {
			return err
		}
	}
	if document.Stage == flow.DocumentNeedsVectors {
		return embedDocument(ctx, id)
	}
	return nil
}

// embedDocument embeds one batch after another, and backs off while the model is busy or away.
func embedDocument(ctx workflow.Context, id uuid.UUID) error {
	var pauses backoff
	var lastTry time.Time
	for {
		document, err := getInTurn(ctx, "a turn to embed", intake.EmbedBatch, id)
		if err != nil || document.Stage != flow.DocumentNeedsVectors {
			return err
		}
		failure := document.ModelFailure
		if failure == nil {
			continue
		}

		now := workflow.Now(ctx)
		if failure.IsFirst || lastTry.IsZero() {
			pauses = backoff{First: time.Second, Longest: time.Minute}
			lastTry = now.Add(embeddingRetryWindow)
		}
		pause := pauses.next(failure.RetryAfter)
		if now.Add(pause).After(lastTry) {
			return do(ctx, inline, intake.FailEmbedding, id)
		}
		waitFor(ctx, "the embedding model to come back", pause, flow.Changed)
	}
}

// getInTurn is get for a step that documents take in turns. A document waits here, where it holds no slot of a worker.
func getInTurn(
	ctx workflow.Context, what string, step func(context.Context, uuid.UUID) (flow.DocumentState, error), id uuid.UUID,
) (flow.DocumentState, error) {
	// The document whose turn ends signals the next in line. That timer is only for a signal that is lost, as in a crash.
	linePauses := backoff{First: 5 * time.Second, Longest: 10 * time.Minute}
	unsignalledPauses := backoff{First: 5 * time.Second, Longest: time.Minute}
	for {
		dropSignals(ctx)
		document, err := get(ctx, flow.BulkQueue, step, id)
		if err != nil || !document.AwaitsTurn {
			return document, err
		}
		pauses := &unsignalledPauses
		if document.IsInLine {
			pauses = &linePauses
		}
		waitFor(ctx, what, pauses.next(0), flow.TurnCame, flow.Changed)
	}
}
