package workflows_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"

	"sluice/activities"
	"sluice/internal/core/flow"
	"sluice/internal/testkit/assert"
)

var runs *activities.Run

type runScript = func(uuid.UUID) (flow.RunState, error)

func newRun(t *testing.T, turns, tools runScript) *trial {
	r := newTrial(t)
	answer(r, runs.TakeTurn, turns)
	answer(r, runs.UseTools, tools)
	perform(r, runs.WithdrawRunCalls, nil)
	perform(r, runs.GiveUpRun, nil)
	return r
}

func runPhases(phases ...flow.RunPhase) runScript {
	states := make([]flow.RunState, len(phases))
	for i, phase := range phases {
		states[i].Phase = phase
	}
	return inTurn(states...)
}

func TestARunAlternatesTurnsAndToolsUntilItEnds(t *testing.T) {
	r := newRun(t,
		runPhases(flow.RunNeedsTools, flow.RunNeedsTurn, flow.RunNeedsTools, flow.RunEnded),
		runPhases(flow.RunNeedsTurn))
	r.complete(flow.AgentRun)
	r.wantSteps("0s TakeTurn", "0s UseTools", "0s TakeTurn", "0s TakeTurn", "0s UseTools", "0s TakeTurn",
		"0s WithdrawRunCalls")
}

func TestARunGivesABusyModelLongerPausesAndStartsAfreshAfterATurn(t *testing.T) {
	busy := flow.RunState{Phase: flow.RunModelIsBusy}
	askedToWait := flow.RunState{Phase: flow.RunModelIsBusy, Wait: 30 * time.Second}
	turn := flow.RunState{Phase: flow.RunNeedsTools}
	r := newRun(t,
		inTurn(busy, busy, askedToWait, turn, busy, flow.RunState{Phase: flow.RunEnded}),
		runPhases(flow.RunNeedsTurn))
	// This signal is about something else, so the model is not asked early.
	r.signalAt(10*time.Second, flow.BudgetFreed)
	r.complete(flow.AgentRun)
	r.wantSteps("0s TakeTurn", "1s TakeTurn", "3s TakeTurn", "33s TakeTurn", "33s UseTools", "33s TakeTurn",
		"34s TakeTurn", "34s WithdrawRunCalls")
}

func TestARunThatWaitsForABudgetChecksItAndIsToldOfRoom(t *testing.T) {
	r := newRun(t, runPhases(flow.RunAwaitsBudget, flow.RunAwaitsBudget, flow.RunAwaitsBudget, flow.RunEnded), nil)
	r.signalAt(4*time.Second, flow.BudgetFreed)
	r.complete(flow.AgentRun)
	r.wantSteps("0s TakeTurn", "1s TakeTurn", "3s TakeTurn", "4s TakeTurn", "4s WithdrawRunCalls")
}

func TestARunsWaitForItsToolsEndsWithASignal(t *testing.T) {
	signals := map[flow.RunPhase][]flow.Signal{
		flow.RunAwaitsApproval: {flow.CallEnded, flow.Cancelled},
		flow.RunAwaitsCall:     {flow.CallEnded, flow.Cancelled},
		flow.RunAwaitsAccount:  {flow.AccountAnswered, flow.CallEnded, flow.Cancelled},
	}
	for phase := range signals {
		for _, signal := range signals[phase] {
			waiting := flow.RunState{Phase: phase, Wait: time.Hour}
			r := newRun(t, runPhases(flow.RunNeedsTools), inTurn(waiting, waiting, flow.RunState{Phase: flow.RunEnded}))
			r.signalAt(15*time.Minute, signal)
			r.complete(flow.AgentRun)
			r.wantSteps("0s TakeTurn", "0s UseTools", "10m0s UseTools", "15m0s UseTools", "15m0s WithdrawRunCalls")
		}
	}
}

func TestARunLooksAgainWhenItsWaitForAnAccountExpires(t *testing.T) {
	waiting := flow.RunState{Phase: flow.RunAwaitsAccount, Wait: time.Minute}
	r := newRun(t, runPhases(flow.RunNeedsTools), inTurn(waiting, flow.RunState{Phase: flow.RunEnded}))
	r.complete(flow.AgentRun)
	r.wantSteps("0s TakeTurn", "0s UseTools", "1m0s UseTools", "1m0s WithdrawRunCalls")
}

func TestARunWaitsForASlotAndForAnEarlierAttempt(t *testing.T) {
	r := newRun(t,
		runPhases(flow.RunAwaitsSlot, flow.RunAwaitsSlot, flow.RunIsClaimed, flow.RunNeedsTools),
		runPhases(flow.RunAwaitsSlot, flow.RunIsClaimed, flow.RunEnded))
	r.complete(flow.AgentRun)
	r.wantSteps("0s TakeTurn", "1s TakeTurn", "3s TakeTurn", "5s TakeTurn", "5s UseTools", "6s UseTools", "8s UseTools",
		"8s WithdrawRunCalls")
}

func TestARunWhoseStepCannotSucceedIsGivenUp(t *testing.T) {
	r := newRun(t, runPhases(flow.RunNeedsTools), func(uuid.UUID) (flow.RunState, error) {
		return flow.RunState{}, failureOfClass(flow.ErrorPermanent)
	})
	if r.run(flow.AgentRun) == nil {
		t.Fatal("the workflow succeeded, want an error")
	}
	r.wantSteps("0s TakeTurn", "0s UseTools", "0s GiveUpRun")
}

func missedHeartbeat() error { return temporal.NewTimeoutError(enums.TIMEOUT_TYPE_HEARTBEAT, nil) }

func TestTimeoutsDoNotEndARunWhoseTurnIsUnderWay(t *testing.T) {
	var r *trial
	r = newRun(t, func(uuid.UUID) (flow.RunState, error) {
		if r.elapsed() < 20*time.Minute {
			return flow.RunState{}, missedHeartbeat()
		}
		return flow.RunState{Phase: flow.RunEnded}, nil
	}, nil)
	answer(r, runs.IsRunClaimed, inTurn(true))
	r.complete(flow.AgentRun)
	if elapsed := r.elapsed(); elapsed < 20*time.Minute {
		t.Fatalf("the run took %v, want at least 20 minutes", elapsed)
	}
}

func TestTimeoutsEndARunThatNoProcessIsAtWorkOn(t *testing.T) {
	r := newRun(t, func(uuid.UUID) (flow.RunState, error) { return flow.RunState{}, missedHeartbeat() }, nil)
	answer(r, runs.IsRunClaimed, inTurn(false))
	if r.run(flow.AgentRun) == nil {
		t.Fatal("the workflow succeeded, want an error")
	}
	assert.Contains(t, r.steps[len(r.steps)-1], "GiveUpRun")
	tries := slices.DeleteFunc(r.steps, func(step string) bool { return !strings.HasSuffix(step, "TakeTurn") })
	assert.Equal(t, "the tries of TakeTurn", len(tries), 30)
}
