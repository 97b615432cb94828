package knowledge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/llm"
	"sluice/internal/op"
	"sluice/internal/spend"
	"sluice/internal/store"
)

const (
	// embeddedAtATime is as many texts as the strictest of the usual servers takes in one request.
	embeddedAtATime = 32
	// batchesAtOnce leaves a worker's other places to other work, and bounds what passes the budget's check together.
	batchesAtOnce = 4
	// turnPause is the least that a document waits when all of those are taken.
	turnPause = 5 * time.Second
	// modelPatience is how long a model that is busy or away is asked again.
	modelPatience = 15 * time.Minute
)

// vectors asks an embedding model, within the organization's budget. What it costs is no agent's.
func (s *Service) vectors(ctx context.Context, organization, embedder uuid.UUID, texts []string) ([]vector, error) {
	if err := spend.CheckMonth(ctx, s.db.Queries, organization); err != nil {
		return nil, err
	}
	raw, took, err := s.models.Embed(ctx, organization, embedder, texts)
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	return op.Map(raw, unit), s.db.Transact(ctx, func(tx *store.Tx) error {
		return spend.Record(ctx, tx, spend.Charge{Organization: organization, Input: took.Usage.Input, Cost: took.Cost})
	})
}

// modelFailure is nil for an error that is not the model's, nor a refusal to ask it.
func modelFailure(err error) *llm.Error {
	if refusal, is := errors.AsType[*fault.Error](err); is {
		return &llm.Error{Reason: refusal.Message}
	}
	failure, _ := errors.AsType[*llm.Error](err)
	return failure
}

// embed stores the vectors of a document's next passages.
func (s *Service) embed(ctx context.Context, d *store.Document) (wait time.Duration, _ error) {
	select {
	case s.embedders <- struct{}{}:
		defer func() { <-s.embedders }()
	default:
		return turnPause + rand.N(2*turnPause), nil //nolint:gosec // It only keeps documents from coming back together.
	}
	base, err := s.db.Material(ctx, d.OrganizationID, Bases.Name, d.BaseID)
	if err != nil {
		return 0, err
	}
	passages, err := s.db.PassagesAfter(ctx, d.ID, d.Done, embeddedAtATime)
	if err != nil || len(passages) == 0 {
		return 0, err
	}
	var vectors []vector
	if base.EmbeddingModelID != nil {
		vectors, err = s.vectors(ctx, d.OrganizationID, *base.EmbeddingModelID, op.Map(passages, func(p store.PassagesAfterRow) string {
			return strings.TrimSpace(p.Heading + "\n\n" + p.Content)
		}))
	}
	failure := modelFailure(err)
	if err != nil && (failure == nil || ctx.Err() != nil) {
		return 0, err
	}
	err = s.change(ctx, d, func(tx *store.Tx, now *store.Document, embedder *uuid.UUID) error {
		switch {
		case embedder == nil:
			now.Status, now.Error = string(Ready), ""
		case !sameID(embedder, base.EmbeddingModelID):
		case failure != nil:
			wait = setBack(now, failure)
		default:
			if now.Done, now.Error, now.FailingSince = passages[len(passages)-1].Position, "", nil; now.Done == now.Passages {
				now.Status = string(Ready)
			}
			return tx.CreateEmbeddings(ctx, store.CreateEmbeddingsParams{
				BaseID: d.BaseID, Passages: op.Map(passages, func(p store.PassagesAfterRow) int64 { return p.ID }),
				Signs: op.Map(vectors, vector.signs), Vectors: op.Map(vectors, vector.bytes),
			})
		}
		return nil
	})
	return wait, err
}

// setBack has the model asked again after a pause that grows from a second to a minute, or gives up.
func setBack(d *store.Document, failure *llm.Error) (pause time.Duration) {
	d.FailingSince = cmp.Or(d.FailingSince, new(time.Now()))
	failingFor := time.Since(*d.FailingSince)
	if pause = max(failure.RetryAfter, min(max(failingFor, time.Second), time.Minute)); failure.Kind == llm.Passing && failingFor+pause <= modelPatience {
		d.Error = failure.Reason + " Sluice will ask again."
		return pause
	}
	d.Status, d.CanRetry = string(Failed), true
	d.Error = fmt.Sprintf("The file %s is found by its words, but not yet by its meaning. %s", d.Name, failure.Reason)
	return 0
}
