package workflows_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/mock"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
	"sluice/internal/testkit/assert"
)

var calls *activities.Call

var (
	callReady    = flow.CallState{Phase: flow.CallReady}
	callRefused  = flow.CallState{Phase: flow.CallRefused}
	callQueued   = flow.CallState{Phase: flow.CallQueued}
	callAdmitted = flow.CallState{Phase: flow.CallAdmitted}
	callEnding   = flow.CallState{Phase: flow.CallEnding}
	callOver     = flow.CallState{Phase: flow.CallOver}
)

func callWaits(phase flow.CallPhase, wait time.Duration) flow.CallState {
	return flow.CallState{Phase: phase, Wait: wait}
}

// callScript gives the results of each activity in turn. An activity without any does what it usually does.
type callScript struct {
	read, remind, admit, send, poll, tell []flow.CallState
}

type callStates = []flow.CallState

func newCallTrial(t *testing.T, script callScript) *trial {
	orElse := func(results callStates, usual flow.CallState) func(uuid.UUID) (flow.CallState, error) {
		if results == nil {
			return inTurn(usual)
		}
		return inTurn(results...)
	}
	r := newTrial(t)
	answer(r, calls.ReadCall, orElse(script.read, callReady))
	answer(r, calls.RemindApprovers, orElse(script.remind, callEnding))
	answer(r, calls.AdmitCall, orElse(script.admit, callAdmitted))
	answer(r, calls.CheckAndSendCall, orElse(script.send, callEnding))
	answer(r, calls.FailRefusedCall, inTurn(callEnding))
	answer(r, calls.PollCallTask, orElse(script.poll, callEnding))
	answer(r, calls.TellCaller, orElse(script.tell, callOver))
	return r
}

// timesOf lists when an activity ran.
func (r *trial) timesOf(activity string) (times []string) {
	for _, step := range r.steps {
		if at, found := strings.CutSuffix(step, " "+activity); found {
			times = append(times, at)
		}
	}
	return times
}

func TestAnApprovedCallIsSentAtOnceAndItsCallerMayCollectTheEnd(t *testing.T) {
	r := newCallTrial(t, callScript{
		read: callStates{callWaits(flow.CallHeld, 54*time.Hour), callReady},
		tell: callStates{callWaits(flow.CallEnding, 2*time.Second), callOver},
	})
	r.signalAt(30*time.Hour, flow.Decided)
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall", "30h0m0s ReadCall", "30h0m0s AdmitCall", "30h0m0s CheckAndSendCall",
		"30h0m0s TellCaller", "30h0m2s TellCaller")
}

func TestAHeldCallRemindsItsApproversAndThenExpires(t *testing.T) {
	r := newCallTrial(t, callScript{
		read:   callStates{callWaits(flow.CallHeld, 54*time.Hour), {Phase: flow.CallReminderDue}, callEnding},
		remind: callStates{callWaits(flow.CallHeld, 18*time.Hour)},
	})
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall", "54h0m0s ReadCall", "54h0m0s RemindApprovers", "72h0m0s ReadCall", "72h0m0s TellCaller")
}

func TestACancellationEndsEachWaitOfAnUnsentCall(t *testing.T) {
	for name, script := range map[string]callScript{
		"held":    {read: callStates{callWaits(flow.CallHeld, time.Hour), callEnding}},
		"asking":  {read: callStates{callWaits(flow.CallAsking, time.Hour), callEnding}},
		"queued":  {admit: callStates{callQueued, callEnding}},
		"refused": {read: callStates{callWaits(flow.CallRefused, time.Hour)}, admit: callStates{callEnding}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newCallTrial(t, script)
			r.signalAt(time.Minute, flow.Cancelled)
			r.complete(flow.Call)
			assert.Equal(t, "the times of TellCaller", r.timesOf("TellCaller"), []string{"1m0s"})
			assert.Equal(t, "the runs of CheckAndSendCall", len(r.timesOf("CheckAndSendCall")), 0)
		})
	}
}

func TestARefusedCallIsTriedEverLessOftenForAnHour(t *testing.T) {
	r := newCallTrial(t, callScript{send: callStates{callRefused}})
	r.complete(flow.Call)

	tries := r.timesOf("CheckAndSendCall")
	assert.Equal(t, "the first tries", tries[:8], []string{"0s", "1s", "3s", "7s", "15s", "31s", "51s", "1m11s"})
	assert.Equal(t, "the last try", tries[len(tries)-1], "1h0m0s")
	assert.Equal(t, "the times of FailRefusedCall", r.timesOf("FailRefusedCall"), []string{"1h0m0s"})
}

func TestTheHourOfRetriesBeginsAtTheFirstRefusalAndWaitsAsTheServerAsks(t *testing.T) {
	r := newCallTrial(t, callScript{
		read:  callStates{callWaits(flow.CallHeld, 48*time.Hour), callReady},
		admit: callStates{callAdmitted, callAdmitted, callWaits(flow.CallRefused, 20*time.Minute)},
		send:  callStates{callWaits(flow.CallRefused, 40*time.Minute)},
	})
	r.complete(flow.Call)
	assert.Equal(t, "the times of CheckAndSendCall", r.timesOf("CheckAndSendCall"), []string{"48h0m0s", "48h40m0s"})
	assert.Equal(t, "the times of FailRefusedCall", r.timesOf("FailRefusedCall"), []string{"49h0m0s"})
}

func TestARefusedCallThatIsHandedOverKeepsItsOwnTimeForRetries(t *testing.T) {
	refused := flow.CallState{Phase: flow.CallRefused, RetryFor: 15 * time.Second}
	r := newCallTrial(t, callScript{read: callStates{refused}, send: callStates{refused}})
	r.complete(flow.Call)
	assert.Equal(t, "the times of CheckAndSendCall", r.timesOf("CheckAndSendCall"), []string{"1s", "3s", "7s", "15s"})
	assert.Equal(t, "the times of FailRefusedCall", r.timesOf("FailRefusedCall"), []string{"15s"})
}

func TestACallWithoutRoomTakesNoStepUntilItsTurn(t *testing.T) {
	r := newCallTrial(t, callScript{
		admit: callStates{callQueued, callAdmitted},
		// Another call takes the room between the two steps.
		send: callStates{callQueued, callEnding},
	})
	r.signalAt(30*time.Minute, flow.RoomFreed)
	r.signalAt(40*time.Minute, flow.RoomFreed)
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall", "0s AdmitCall", "30m0s AdmitCall", "30m0s CheckAndSendCall",
		"40m0s AdmitCall", "40m0s CheckAndSendCall", "40m0s TellCaller")
}

func TestWaitingForRoomDoesNotUseUpTheHourOfRetries(t *testing.T) {
	twoHoursInLine := slices.Repeat(callStates{callQueued}, 2)
	r := newCallTrial(t, callScript{
		read:  callStates{callRefused},
		admit: append(twoHoursInLine, callAdmitted),
		send:  callStates{callRefused},
	})
	r.complete(flow.Call)
	assert.Equal(t, "the times of FailRefusedCall", r.timesOf("FailRefusedCall"), []string{"3h0m0s"})
}

func TestACallAsksAgainForRoomForItsArgumentsWithoutUsingUpItsRetries(t *testing.T) {
	noRoom := slices.Repeat(callStates{callWaits(flow.CallQueued, time.Second)}, 5)
	refused := flow.CallState{Phase: flow.CallRefused, RetryFor: 3 * time.Second}
	r := newCallTrial(t, callScript{read: callStates{refused}, send: append(noRoom, refused)})
	r.complete(flow.Call)
	assert.Equal(t, "the times of CheckAndSendCall", r.timesOf("CheckAndSendCall"),
		[]string{"1s", "2s", "4s", "8s", "16s", "32s", "34s"})
	assert.Equal(t, "the times of FailRefusedCall", r.timesOf("FailRefusedCall"), []string{"34s"})
}

func TestTheHourOfRetriesGoesOnWhenTheWorkflowContinuesAsNew(t *testing.T) {
	script := callScript{read: callStates{callRefused}, send: callStates{callWaits(flow.CallRefused, 10*time.Minute)}}
	first := newCallTrial(t, script)
	var memo map[string]any
	first.OnUpsertMemo(mock.Anything).Return(nil).Run(func(args mock.Arguments) {
		memo, _ = args.Get(0).(map[string]any)
	})
	first.RegisterDelayedCallback(func() { first.SetCurrentHistoryLength(1_000_000) }, 35*time.Minute)
	if err := first.run(flow.Call); !workflow.IsContinueAsNewError(err) {
		t.Fatalf("the workflow ended with %v, want it to continue as new", err)
	}
	assert.Equal(t, "the first execution's duration", first.elapsed(), 40*time.Minute+time.Second)

	second := newCallTrial(t, script)
	assert.NoError(t, second.SetMemoOnStart(memo))
	second.complete(flow.Call)
	assert.Equal(t, "the times of FailRefusedCall", second.timesOf("FailRefusedCall"), []string{"19m59s"})
}

func TestACallersAnswersEndItsTasksWaitInLine(t *testing.T) {
	r := newCallTrial(t, callScript{read: callStates{{Phase: flow.CallTask}}, admit: callStates{callQueued, callAdmitted}})
	r.signalAt(time.Minute, flow.InputAnswered)
	r.complete(flow.Call)
	assert.Equal(t, "the times of PollCallTask", r.timesOf("PollCallTask"), []string{"1m0s"})
}

func TestACallIsSentAgainWithItsCallersInput(t *testing.T) {
	r := newCallTrial(t, callScript{send: callStates{callWaits(flow.CallAsking, time.Hour), callEnding}})
	r.signalAt(time.Minute, flow.InputAnswered)
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall", "0s AdmitCall", "0s CheckAndSendCall",
		"1m0s ReadCall", "1m0s AdmitCall", "1m0s CheckAndSendCall", "1m0s TellCaller")
}

func TestATaskIsPolledWhenItIsDueAndWhenItsCallerSpeaks(t *testing.T) {
	working := callWaits(flow.CallTask, time.Minute)
	r := newCallTrial(t, callScript{read: callStates{working}, poll: callStates{working, working, callEnding}})
	r.signalAt(70*time.Second, flow.InputAnswered)
	r.signalAt(80*time.Second, flow.Cancelled)
	r.complete(flow.Call)
	assert.Equal(t, "the times of PollCallTask", r.timesOf("PollCallTask"), []string{"1m0s", "1m10s", "1m20s"})
	assert.Equal(t, "the runs of CheckAndSendCall", len(r.timesOf("CheckAndSendCall")), 0)
}

func TestACallThatAnotherProcessSendsIsLeftAloneUntilItsLeaseEnds(t *testing.T) {
	sending := callWaits(flow.CallSending, 15*time.Second)
	r := newCallTrial(t, callScript{read: callStates{sending, sending, callEnding}})
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall", "15s ReadCall", "30s ReadCall", "30s TellCaller")
}

func TestACallThatItsSenderHandsOverGoesOnAtOnce(t *testing.T) {
	r := newCallTrial(t, callScript{
		read: callStates{callWaits(flow.CallSending, 15*time.Second), callWaits(flow.CallTask, time.Second)},
	})
	r.signalAt(2*time.Second, flow.Changed)
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall", "2s ReadCall", "3s AdmitCall", "3s PollCallTask", "3s TellCaller")
}

func TestACallOfUnknownOutcomeGoesRoundAgainIfAPersonSaysSo(t *testing.T) {
	r := newCallTrial(t, callScript{tell: callStates{callWaits(flow.CallEnding, 2*time.Second), callReady, callOver}})
	r.signalAt(time.Second, flow.Decided)
	r.complete(flow.Call)
	assert.Equal(t, "the times of CheckAndSendCall", r.timesOf("CheckAndSendCall"), []string{"0s", "1s"})
}

func TestTheWorkflowOfADeletedCallDoesNothing(t *testing.T) {
	r := newCallTrial(t, callScript{read: callStates{callOver}})
	r.complete(flow.Call)
	r.wantSteps("0s ReadCall")
}

func TestACallWhoseStepCannotPassIsGivenUp(t *testing.T) {
	r := newTrial(t)
	answer(r, calls.ReadCall, inTurn(callReady))
	answer(r, calls.AdmitCall, inTurn(callAdmitted))
	answer(r, calls.CheckAndSendCall, func(uuid.UUID) (flow.CallState, error) {
		return flow.CallState{}, failureOfClass(flow.ErrorPermanent)
	})
	perform(r, calls.GiveUpCall, nil)
	if r.run(flow.Call) == nil {
		t.Fatal("the workflow succeeded, want an error")
	}
	r.wantSteps("0s ReadCall", "0s AdmitCall", "0s CheckAndSendCall", "0s GiveUpCall")
}
