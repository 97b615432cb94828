package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/model"
	"sluice/internal/servers/model/reservation"
)

const (
	// modelRetryTimeout is how long a model that is busy or away is asked again.
	modelRetryTimeout = 15 * time.Minute
	previewInterval   = 250 * time.Millisecond
	// storeTries lets a turn that has been paid for outlast a passing error, such as a deadlock.
	storeTries = 3
	// maxUnstoredRequests ends a run whose every attempt dies between asking the model and storing the answer.
	maxUnstoredRequests = 5
)

// TakeTurn asks a run's model what to do next, once the tools of its last turn have their results, and stores the answer.
func (s *Service) TakeTurn(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	return s.advance(ctx, id, (*attempt).takeTurn)
}

func (w *attempt) takeTurn(ctx context.Context) (time.Duration, error) {
	if retry := w.run.RetryAt; retry != nil && time.Until(*retry) > 0 {
		return time.Until(*retry), nil
	}
	if w.turnIsClaimed() {
		return claimPollInterval, nil
	}
	steps, err := w.readSteps(ctx, w.run, 1)
	if err != nil || (len(steps) > 0 && len(steps[len(steps)-1].openUses()) > 0) {
		return 0, err
	}
	if w.run.UnstoredRequests >= maxUnstoredRequests {
		return 0, fault.New(fault.Conflict, "run.answers_unstored", "Times", maxUnstoredRequests)
	}
	began := time.Now()
	b, err := w.buildRequest(ctx, steps, began)
	if err != nil {
		return 0, err
	}
	return w.requestTurn(ctx, b, began)
}

// requestTurn asks the model, and stores what comes of that.
func (w *attempt) requestTurn(ctx context.Context, b *modelRequest, began time.Time) (time.Duration, error) {
	w.modelRequests.RLock()
	defer w.modelRequests.RUnlock()
	ctx, cancel := w.outlastHeartbeats(ctx)
	defer cancel()
	defer w.releaseTurn(ctx)

	reply, err := w.askModel(ctx, b.Request)
	failure, modelFailed := errors.AsType[*llm.Error](err)
	switch {
	case errors.Is(err, reservation.ErrBusy):
		return w.awaitBudget(ctx)
	case errors.Is(err, errTurnTaken):
		return claimPollInterval, nil
	case err != nil && !modelFailed:
		return 0, err
	case modelFailed && ctx.Err() != nil:
		// The worker is stopping, which is no fault of the model's. The next attempt asks again.
		return 0, reply.Unsettled
	}
	err = w.storeOutcome(ctx, func(ctx context.Context, tx *store.Tx) error {
		if modelFailed {
			return w.recordModelFailure(ctx, tx, failure, b.earlierRuns)
		}
		return w.storeTurn(ctx, tx, reply, b.listing, began)
	})
	return 0, errors.Join(err, reply.Unsettled)
}

// storeOutcome stores what came of a request. If Postgres keeps refusing that, it fails the run, since another request
// would cost money and end the same way.
func (w *attempt) storeOutcome(ctx context.Context, edit func(context.Context, *store.Tx) error) error {
	write := func(ctx context.Context, tx *store.Tx) error {
		if err := w.revise(ctx, tx, edit); err != nil {
			return err
		}
		// The request has settled, which has freed the rest of its reservation.
		return w.wakeNextInLine(ctx, tx)
	}
	var err error
	for range storeTries {
		err = w.commit(ctx, write)
		if err == nil || store.Unreachable(err) {
			return err
		}
	}
	return errors.Join(err, w.change(ctx, func(ctx context.Context, tx *store.Tx) error {
		return w.end(ctx, tx, Failed, i18n.New("run.answer_unstored"), nil)
	}))
}

// askModel stores the text so far a few times a second, where any process can show it.
func (w *attempt) askModel(ctx context.Context, request llm.Request) (model.Reply, error) {
	ctx, cancel := w.whileOpen(ctx)
	var streaming sync.WaitGroup
	defer streaming.Wait()
	defer cancel()

	var mu sync.Mutex
	var text strings.Builder
	request.OnText = func(piece string) {
		mu.Lock()
		defer mu.Unlock()
		text.WriteString(piece)
	}
	streaming.Go(func() {
		for ticks, shown := time.Tick(previewInterval), 0; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			mu.Lock()
			sofar := text.String()
			mu.Unlock()
			// A failure costs only the preview.
			if len(sofar) != shown && w.change(ctx, func(ctx context.Context, tx *store.Tx) error {
				return tx.SetRunOutput(ctx, w.seal(outputField, sofar), w.run.ID)
			}) == nil {
				shown = len(sofar)
			}
		}
	})
	return w.Models.Ask(ctx, w.payer(), *w.spec.ModelID, request)
}

// storeTurn stores a turn, and ends the run if it is the last.
func (w *attempt) storeTurn(ctx context.Context, tx *store.Tx, reply model.Reply, listing *agent.Listing, began time.Time) error {
	id, step := w.run.ID, w.run.Steps+1
	if err := tx.CreateTurn(ctx, db.CreateTurnParams{
		RunID: id, Step: step, Content: w.seal(turnField(step), turnContent{reply.Turn, reply.Stop, reply.Dropped}),
		InputTokens: reply.Usage.Input, OutputTokens: reply.Usage.Output, Cost: reply.Cost, StartedAt: began,
	}); err != nil {
		return err
	}
	if err := tx.CountStep(ctx, id); err != nil {
		return err
	}
	if err := tx.CreateUses(ctx, id, step, int64(len(reply.Uses))); err != nil {
		return err
	}
	if usesPersonalAccount(listing, reply.Uses) {
		if err := tx.MakeConversationPrivate(ctx, w.conversation.ID); err != nil {
			return err
		}
	}
	switch {
	case reply.Stop == llm.Refused:
		// A model that is shown the exchange again would go on refusing.
		if err := tx.ForgetRun(ctx, id); err != nil {
			return err
		}
		return w.end(ctx, tx, Failed, i18n.New("run.model_refused"), &reply.Text)
	case len(reply.Uses) > 0 && step >= w.spec.MaxSteps:
		return w.end(ctx, tx, Failed, i18n.New("run.step_limit", "Limit", step), nil)
	case len(reply.Uses) > 0:
		return tx.SetRunOutput(ctx, nil, id)
	case reply.CutOffBy != nil:
		return w.end(ctx, tx, BudgetExceeded, i18n.New("run.cut_off_by_budget", "Cause", reply.CutOffBy.Shortage()), &reply.Text)
	case reply.Stop == llm.CutOff:
		return w.end(ctx, tx, Failed, i18n.New("run.cut_off"), &reply.Text)
	}
	return w.end(ctx, tx, Completed, i18n.Message{}, &reply.Text)
}

func usesPersonalAccount(listing *agent.Listing, uses []llm.Use) bool {
	wanted := map[string]bool{}
	for _, u := range uses {
		wanted[toolRequestOf(u).tool] = true
	}
	return slices.ContainsFunc(listing.Routes, func(route *agent.Route) bool {
		// A search shows the names of the person's accounts, and their tools.
		return (wanted[route.Name] && route.Account.Side != connection.Shared) || (wanted[agent.SearchTools] && route.Account.Side == connection.Personal)
	})
}

// recordModelFailure deals with a request that gave no turn, and that told of so many earlier runs.
func (w *attempt) recordModelFailure(ctx context.Context, tx *store.Tx, cause *llm.Error, remembered int32) error {
	if err := tx.SetRunOutput(ctx, nil, w.run.ID); err != nil {
		return err
	}
	failingFor := time.Since(*cmp.Or(w.run.FailingSince, new(time.Now())))
	pause := max(cause.RetryAfter, min(max(failingFor, time.Second), time.Minute))
	switch {
	case cause.Kind == llm.Passing && failingFor+pause <= modelRetryTimeout:
		return tx.PostponeRun(ctx, i18n.New("run.will_ask_again", "Cause", cause.Reason), new(time.Now().Add(pause)), w.run.ID)
	case cause.Kind == llm.TooLong && remembered > 0:
		return tx.RememberFewer(ctx, remembered/2, w.run.ID)
	case cause.Kind == llm.TooLong:
		if err := tx.ForgetRun(ctx, w.run.ID); err != nil {
			return err
		}
	}
	return w.end(ctx, tx, Failed, cause.Reason, nil)
}
