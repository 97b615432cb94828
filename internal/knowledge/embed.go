package knowledge

import (
	"cmp"
	"context"
	"errors"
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
	// embeddedAtATime is as many texts as the strictest of the usual servers takes in one request.
	embeddedAtATime = 32
	// batchesAtOnce leaves a worker's other places to other work.
	batchesAtOnce = 4
	// turnPause is the least that a document waits when all of those are taken, or the budget is reserved.
	turnPause = 5 * time.Second
	// queryBudgetWait is how long a search waits for other requests to settle, before it goes by words alone.
	queryBudgetWait = 10 * time.Second
	// modelPatience is how long a model that is busy or away is asked again.
	modelPatience = 15 * time.Minute
)

// vectors embeds a search's query, within the organization's budget. What it costs is no agent's.
func (s *Service) vectors(ctx context.Context, organization, embedder uuid.UUID, texts []string) ([]vector, error) {
	raw, err := s.models.Embed(ctx, reservation.Payer{Organization: organization, Wait: queryBudgetWait}, embedder, texts)
	if errors.Is(err, reservation.ErrBusy) {
		return nil, &llm.Error{Kind: llm.Passing, Reason: reservation.BusyReason}
	}
	return op.Map(raw, unit), err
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
func (s *Service) embed(ctx context.Context, d *db.Document) (time.Duration, error) {
	pause := turnPause + rand.N(2*turnPause) //nolint:gosec // It only keeps documents from coming back together.
	select {
	case s.embedders <- struct{}{}:
		defer func() { <-s.embedders }()
	default:
		return pause, nil
	}
	wait, err := s.embedBatch(ctx, d)
	if errors.Is(err, reservation.ErrBusy) {
		return pause, nil
	}
	if err == nil || store.NoRows(err) || store.Unreachable(err) || ctx.Err() != nil {
		return wait, err
	}
	// The error would come back, and each try would pay for the same vectors again.
	return 0, errors.Join(err, s.change(ctx, d, func(_ *store.Tx, now *db.Document, _ *uuid.UUID) error {
		setBack(now, &llm.Error{Reason: i18n.New("knowledge.answer_unstored")})
		return nil
	}))
}

func (s *Service) embedBatch(ctx context.Context, d *db.Document) (wait time.Duration, _ error) {
	base, err := s.db.Material(ctx, d.OrganizationID, Bases.Name, d.BaseID)
	if err != nil {
		return 0, err
	}
	passages, err := s.db.PassagesAfter(ctx, d.ID, d.Done, embeddedAtATime)
	if err != nil || len(passages) == 0 {
		return 0, err
	}
	var raw [][]float32
	if base.EmbeddingModelID != nil {
		payer := reservation.Payer{Organization: d.OrganizationID}
		raw, err = s.models.Embed(ctx, payer, *base.EmbeddingModelID, op.Map(passages, func(p db.PassagesAfterRow) string {
			return strings.TrimSpace(p.Heading + "\n\n" + p.Content)
		}))
	}
	failure := modelFailure(err)
	if err != nil && (failure == nil || ctx.Err() != nil) {
		return 0, err
	}
	vectors := op.Map(raw, unit)
	keep := func(tx *store.Tx, now *db.Document, embedder *uuid.UUID) error {
		switch {
		case embedder == nil:
			now.Status, now.Error = Ready, i18n.Message{}
		case !sameID(embedder, base.EmbeddingModelID):
		case failure != nil:
			wait = setBack(now, failure)
		default:
			now.Done, now.Error, now.FailingSince = passages[len(passages)-1].Position, i18n.Message{}, nil
			if now.Done == now.Passages {
				now.Status = Ready
			}
			return tx.CreateEmbeddings(ctx, db.CreateEmbeddingsParams{
				BaseID: d.BaseID, Passages: op.Map(passages, func(p db.PassagesAfterRow) int64 { return p.ID }),
				Signs: op.Map(vectors, vector.signs), Vectors: op.Map(vectors, vector.bytes),
			})
		}
		return nil
	}
	// The vectors have been paid for, so they are kept while Postgres is away or short of room.
	err = store.RetryWhileDatabaseDown(ctx, ctx.Done(), func(ctx context.Context) error { return s.change(ctx, d, keep) })
	return wait, err
}

// setBack has the model asked again after a pause that grows from a second to a minute, or gives up.
func setBack(d *db.Document, failure *llm.Error) (pause time.Duration) {
	d.FailingSince = cmp.Or(d.FailingSince, new(time.Now()))
	failingFor := time.Since(*d.FailingSince)
	if pause = max(failure.RetryAfter, min(max(failingFor, time.Second), time.Minute)); failure.Kind == llm.Passing && failingFor+pause <= modelPatience {
		d.Error = i18n.New("knowledge.will_ask_again", "Cause", failure.Reason)
		return pause
	}
	d.Status, d.CanRetry = Failed, true
	d.Error = i18n.New("knowledge.not_embedded", "Name", d.Name, "Cause", failure.Reason)
	return 0
}
