package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

const (
	maxParallelUses = 16
	maxUsesPerTurn  = 100
	// retryCallsFor is how long a call that nobody had to approve is tried. The model can do without the tool, and a person
	// may be waiting for its answer.
	retryCallsFor = 15 * time.Second
)

// withdrawalReason is the reason given for the calls that a run leaves unsent.
var withdrawalReason = i18n.New("run.ended")

// UseTools takes each tool that a run's last turn asked for as far as it can go, side by side. It says to wait while
// any is without a result.
func (s *Service) UseTools(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	return s.advance(ctx, id, (*attempt).useTools)
}

// progress is what an attempt learned about a use. Without an outcome, the use goes on.
type progress struct {
	outcome Outcome
	result  llm.Result
	call    call.Call
	account agent.MissingAccount
}

func (w *attempt) useTools(ctx context.Context) (wait time.Duration, err error) {
	last, err := w.readSteps(ctx, w.run, w.run.Steps)
	if err != nil || len(last) == 0 || len(last[0].openUses()) == 0 {
		return 0, err
	}
	doubts, err := w.unknownOutcomes(ctx)
	if err != nil {
		return 0, err
	}
	ctx, cancel := w.whileOpen(ctx)
	defer cancel()
	var uses errgroup.Group
	var forCall, forAccount atomic.Bool
	uses.SetLimit(maxParallelUses)
	for _, u := range last[0].openUses() {
		uses.Go(func() error {
			ctx, done := w.Calls.CountResults(ctx)
			defer done()
			p, err := w.advanceUse(ctx, u, doubts)
			if err != nil {
				return err
			}
			if p.account.CatalogKey != "" {
				forAccount.Store(true)
			} else if p.outcome == "" {
				forCall.Store(true)
			}
			return w.storeProgress(ctx, u, p)
		})
	}
	switch err := uses.Wait(); {
	case err != nil:
		return 0, err
	case forAccount.Load():
		return w.awaitAccount(last[0])
	case forCall.Load():
		return recheckInterval, nil
	}
	return 0, nil
}

// advanceUse tells the model of any refusal but an expiry, which ends the run.
func (w *attempt) advanceUse(ctx context.Context, u *use, doubts []toolRequest) (p progress, err error) {
	switch {
	case u.CallID != nil:
		p.call, err = w.Calls.ReadOwn(ctx, w.actor, w.conversation.AgentID, *u.CallID)
	case u.problem != "":
		return progress{outcome: call.Failed, result: errorResult(u.problem)}, nil
	case u.Position >= maxUsesPerTurn:
		err = fault.NewFrom(fault.TooLarge, i18n.Verbatimf("This call was not made: the limit is %d in one turn.", maxUsesPerTurn))
	default:
		p, err = w.startUse(ctx, u, doubts)
	}
	switch refusal, refused := errors.AsType[*fault.Error](err); {
	case refused && u.CallID == nil:
		return progress{outcome: call.Failed, result: errorResult(refusal.Message.String())}, ctx.Err()
	case err != nil, p.call.ID == uuid.Nil:
		return p, err
	case p.call.Status == call.Expired:
		return p, fault.New(fault.Conflict, "run.call_expired", "Tool", p.call.Tool)
	case !p.call.Durable && p.call.Result == nil && ctx.Err() != nil:
		// It was a read that the worker's end cut short, and the next attempt makes it again.
		return p, ctx.Err()
	case p.call.Status.Ended():
		p.outcome, p.result = p.call.Status, resultOf(p.call)
	}
	return p, nil
}

// startCall is keyed by its place in the run, so that an attempt after a crash finds the call and makes no other.
func (w *attempt) startCall(ctx context.Context, u *use, doubts []toolRequest) (call.Call, error) {
	r := call.Request{
		Actor: w.actor, AgentID: w.conversation.AgentID, Tool: u.tool, Arguments: u.arguments,
		IdempotencyKey: fmt.Sprintf("%d.%d", u.Step, u.Position), IgnoreKeyForReads: true,
		WakeWorkflow: flow.AgentRun, RetryFor: retryCallsFor,
	}
	if slices.ContainsFunc(doubts, u.equals) {
		r.HoldBecause = i18n.New("run.twin_in_doubt")
	}
	if err := w.pipeline.Admit(ctx, op.Spec(call.Submit), w.actor); err != nil {
		return call.Call{}, err
	}
	return w.Calls.Start(ctx, r)
}

// unknownOutcomes are the run's calls whose outcome its model was told is unknown.
func (w *attempt) unknownOutcomes(ctx context.Context) (doubts []toolRequest, err error) {
	first, err := w.DB.FirstUnknownStep(ctx, w.run.ID)
	if err != nil || first == 0 {
		return nil, err
	}
	steps, err := w.readSteps(ctx, w.run, first)
	for _, st := range steps {
		for _, u := range st.uses {
			if u.Outcome == call.OutcomeUnknown {
				doubts = append(doubts, u.toolRequest)
			}
		}
	}
	return doubts, err
}

func (r toolRequest) equals(other toolRequest) bool {
	// Both have been checked.
	mine, _ := rawjson.Canonical(r.arguments)
	theirs, _ := rawjson.Canonical(other.arguments)
	return r.tool == other.tool && bytes.Equal(mine, theirs)
}

// storeProgress stores what is new about a use.
func (w *attempt) storeProgress(ctx context.Context, u *use, p progress) error {
	row := db.SetUseParams{RunID: u.RunID, Step: u.Step, Position: u.Position, Outcome: p.outcome, Awaits: p.account.CatalogKey, Link: p.account.URL}
	if p.call.ID != uuid.Nil {
		row.CallID = &p.call.ID
	}
	if p.outcome != "" {
		row.Result = w.seal(resultField(&u.RunUse), p.result)
	} else if p.call.Status == u.callStatus && row.Awaits == u.Awaits {
		return nil
	}
	return w.change(ctx, func(ctx context.Context, tx *store.Tx) error {
		if p.call.Personal {
			if err := tx.MakeConversationPrivate(ctx, w.conversation.ID); err != nil {
				return err
			}
		}
		if row.Awaits != "" {
			if err := w.askToConnect(ctx, tx, u, p.account); err != nil {
				return err
			}
		}
		return tx.SetUse(ctx, row)
	})
}
