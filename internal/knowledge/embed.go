package knowledge

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/model/reservation"
)

const (
	// embeddingBatchSize is as many texts as the strictest of the usual servers takes in one request.
	embeddingBatchSize = 32
	// maxConcurrentBatches is low enough to leave a worker's other activity slots to other work.
	maxConcurrentBatches = 4
	// busyPause is the least that a document waits when every embedding slot is taken, or the budget is fully reserved.
	busyPause = 5 * time.Second
	// queryBudgetWait is how long a search waits for other requests to settle their budget. Then it goes by words
	// alone.
	queryBudgetWait = 10 * time.Second
	// modelRetryWindow is how long a model that is busy or unreachable is asked again.
	modelRetryWindow = 15 * time.Minute
)

// embedQuery embeds a search's query, within the organization's budget. The cost is not charged to any agent.
func (s *Service) embedQuery(ctx context.Context, organizationID, modelID uuid.UUID, query string) (vector, error) {
	payer := reservation.Payer{Organization: organizationID, Wait: queryBudgetWait}
	embeddings, err := s.models.Embed(ctx, payer, modelID, []string{query})
	if errors.Is(err, reservation.ErrBusy) {
		return nil, &llm.Error{Kind: llm.Passing, Reason: reservation.BusyReason}
	}
	if err != nil {
		return nil, err
	}
	return unitVector(embeddings[0]), nil
}

// modelFailure returns the failure if err came from the model, or is a refusal to ask the model. Otherwise it is nil.
func modelFailure(err error) *llm.Error {
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return &llm.Error{Reason: refusal.Message}
	}
	failure, _ := errors.AsType[*llm.Error](err)
	return failure
}

// embed stores the vectors of a document's next batch of passages. It returns how long to wait before the next step.
func (s *Service) embed(ctx context.Context, document *db.Document) (time.Duration, error) {
	pause := busyPause + rand.N(2*busyPause) //nolint:gosec // It only keeps documents from coming back together.
	select {
	case s.embeddingSlots <- struct{}{}:
		defer func() { <-s.embeddingSlots }()
	default:
		return pause, nil
	}
	wait, err := s.embedBatch(ctx, document)
	if err == nil {
		return wait, nil
	}
	if errors.Is(err, reservation.ErrBusy) {
		return pause, nil
	}
	if store.NoRows(err) || store.Unreachable(err) || ctx.Err() != nil {
		return wait, err
	}
	// Any other error would come back, and each try would pay for the same vectors again. So the document fails.
	failErr := s.changeDocument(ctx, document, func(_ *store.Tx, locked *db.Document, _ *uuid.UUID) error {
		recordModelFailure(locked, &llm.Error{Reason: i18n.New("knowledge.answer_unstored")})
		return nil
	})
	return 0, errors.Join(err, failErr)
}

// embeddedBatch is a model's answer for a batch of passages: their vectors, or its failure.
type embeddedBatch struct {
	// modelID is the model that was asked. It is nil if the base had none.
	modelID  *uuid.UUID
	passages []db.PassagesAfterRow
	vectors  []vector
	failure  *llm.Error
}

// embedBatch asks the base's model for the vectors of a document's next passages, and stores its answer.
func (s *Service) embedBatch(ctx context.Context, document *db.Document) (time.Duration, error) {
	base, err := s.db.Material(ctx, document.OrganizationID, Bases.Name, document.BaseID)
	if err != nil {
		return 0, fmt.Errorf("read the document's base: %w", err)
	}
	passages, err := s.db.PassagesAfter(ctx, document.ID, document.Done, embeddingBatchSize)
	if err != nil {
		return 0, fmt.Errorf("read the next passages: %w", err)
	}
	if len(passages) == 0 {
		return 0, nil
	}
	batch := embeddedBatch{modelID: base.EmbeddingModelID, passages: passages}
	if batch.modelID != nil {
		payer := reservation.Payer{Organization: document.OrganizationID}
		embeddings, err := s.models.Embed(ctx, payer, *batch.modelID, op.Map(passages, textToEmbed))
		batch.vectors = op.Map(embeddings, unitVector)
		batch.failure = modelFailure(err)
		if err != nil && (batch.failure == nil || ctx.Err() != nil) {
			return 0, err
		}
	}
	return s.storeBatch(ctx, document, batch)
}

func textToEmbed(row db.PassagesAfterRow) string {
	return strings.TrimSpace(row.Heading + "\n\n" + row.Content)
}

// storeBatch records a model's answer on a document. It returns how long to wait before the model is asked again.
func (s *Service) storeBatch(ctx context.Context, document *db.Document, batch embeddedBatch) (time.Duration, error) {
	var wait time.Duration
	edit := func(tx *store.Tx, locked *db.Document, modelID *uuid.UUID) error {
		switch {
		case modelID == nil:
			// The base has no model, so there is nothing to embed.
			locked.Status = Ready
			locked.Error = i18n.Message{}
			return nil
		case !sameID(modelID, batch.modelID):
			// The base changed its model during the request. The next step asks the new model.
			return nil
		case batch.failure != nil:
			wait = recordModelFailure(locked, batch.failure)
			return nil
		}
		locked.Done = batch.passages[len(batch.passages)-1].Position
		locked.Error = i18n.Message{}
		locked.FailingSince = nil
		if locked.Done == locked.Passages {
			locked.Status = Ready
		}
		return tx.CreateEmbeddings(ctx, db.CreateEmbeddingsParams{
			BaseID:   document.BaseID,
			Passages: op.Map(batch.passages, func(row db.PassagesAfterRow) int64 { return row.ID }),
			Signs:    op.Map(batch.vectors, vector.signs),
			Vectors:  op.Map(batch.vectors, vector.bytes),
		})
	}
	// The vectors have been paid for, so they are kept in memory while Postgres is down or short of room.
	err := store.RetryWhileDatabaseDown(ctx, ctx.Done(), func(ctx context.Context) error {
		return s.changeDocument(ctx, document, edit)
	})
	return wait, err
}

// recordModelFailure returns the pause before the model is asked again, which grows from a second to a minute. If the
// failure will not pass, or has lasted too long, it fails the document.
func recordModelFailure(document *db.Document, failure *llm.Error) time.Duration {
	if document.FailingSince == nil {
		document.FailingSince = new(time.Now())
	}
	failingFor := time.Since(*document.FailingSince)
	backoff := min(max(failingFor, time.Second), time.Minute)
	pause := max(backoff, failure.RetryAfter)
	if failure.Kind == llm.Passing && failingFor+pause <= modelRetryWindow {
		document.Error = i18n.New("knowledge.will_ask_again", "Cause", failure.Reason)
		return pause
	}
	document.Status = Failed
	document.CanRetry = true
	document.Error = i18n.New("knowledge.not_embedded", "Name", document.Name, "Cause", failure.Reason)
	return 0
}
