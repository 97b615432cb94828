package workflows_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
	"sluice/internal/testkit/assert"
)

var intake *activities.Intake

var (
	needsQuickReader = flow.DocumentState{Stage: flow.DocumentNeedsQuickReader}
	needsMainReader  = flow.DocumentState{Stage: flow.DocumentNeedsMainReader}
	needsVectors     = flow.DocumentState{Stage: flow.DocumentNeedsVectors}
	documentEnded    = flow.DocumentState{Stage: flow.DocumentHasEnded}
)

func inLine(document flow.DocumentState) flow.DocumentState {
	document.AwaitsTurn = true
	document.IsInLine = true
	return document
}

func embedderFailed(failure flow.EmbeddingFailure) flow.DocumentState {
	return flow.DocumentState{Stage: flow.DocumentNeedsVectors, ModelFailure: &failure}
}

var (
	embedderFailedFirst = embedderFailed(flow.EmbeddingFailure{IsFirst: true})
	embedderFailedAgain = embedderFailed(flow.EmbeddingFailure{})
)

// newIntake scripts the result of each step in turn, whichever step that is.
func newIntake(t *testing.T, states ...flow.DocumentState) *trial {
	r := newTrial(t)
	script := inTurn(states...)
	answer(r, intake.FindDocument, script)
	answer(r, intake.ReadWithQuickReader, script)
	answer(r, intake.ReadWithMainReader, script)
	answer(r, intake.EmbedBatch, script)
	perform(r, intake.FailEmbedding, nil)
	return r
}

func TestAnIntakeTakesOnlyTheStepsThatItsDocumentNeeds(t *testing.T) {
	for name, c := range map[string]struct {
		states []flow.DocumentState
		steps  []string
	}{
		"ended": {
			states: []flow.DocumentState{documentEnded},
			steps:  []string{"0s FindDocument"},
		},
		"small": {
			states: []flow.DocumentState{needsQuickReader, documentEnded},
			steps:  []string{"0s FindDocument", "0s ReadWithQuickReader"},
		},
		"too much for the quick reader": {
			states: []flow.DocumentState{needsQuickReader, needsMainReader, documentEnded},
			steps:  []string{"0s FindDocument", "0s ReadWithQuickReader", "0s ReadWithMainReader"},
		},
		"large, with two batches": {
			states: []flow.DocumentState{needsMainReader, needsVectors, needsVectors, documentEnded},
			steps:  []string{"0s FindDocument", "0s ReadWithMainReader", "0s EmbedBatch", "0s EmbedBatch"},
		},
		"read already": {
			states: []flow.DocumentState{needsVectors, documentEnded},
			steps:  []string{"0s FindDocument", "0s EmbedBatch"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newIntake(t, c.states...)
			r.complete(flow.Intake)
			r.wantSteps(c.steps...)
		})
	}
}

func TestADocumentInLineGoesOnWhenItsTurnComesOrItsTimerFires(t *testing.T) {
	r := newIntake(t, needsMainReader, inLine(needsMainReader), inLine(needsMainReader), needsVectors,
		inLine(needsVectors), documentEnded)
	r.signalAt(7*time.Second, flow.TurnCame)
	r.signalAt(8*time.Second, flow.TurnCame)
	r.complete(flow.Intake)
	r.wantSteps("0s FindDocument", "0s ReadWithMainReader", "5s ReadWithMainReader", "7s ReadWithMainReader",
		"7s EmbedBatch", "8s EmbedBatch")
}

func TestOnlyADocumentWhoseTurnIsSignalledPausesForTenMinutes(t *testing.T) {
	lastTries := func(waiting flow.DocumentState) []string {
		r := newIntake(t, append(slices.Repeat([]flow.DocumentState{waiting}, 10), documentEnded)...)
		r.complete(flow.Intake)
		return r.steps[len(r.steps)-2:]
	}
	assert.Equal(t, "the last tries in line", lastTries(inLine(needsVectors)),
		[]string{"20m35s EmbedBatch", "30m35s EmbedBatch"})
	awaitsBudget := flow.DocumentState{Stage: flow.DocumentNeedsVectors, AwaitsTurn: true}
	assert.Equal(t, "the last tries for a budget", lastTries(awaitsBudget), []string{"5m15s EmbedBatch", "6m15s EmbedBatch"})
}

func TestAnIntakeBacksOffAnewAfterEachBatchAndEachChangeOfModel(t *testing.T) {
	r := newIntake(t, needsVectors,
		embedderFailedFirst, embedderFailedAgain, needsVectors,
		embedderFailed(flow.EmbeddingFailure{IsFirst: true, RetryAfter: 14 * time.Minute}),
		embedderFailed(flow.EmbeddingFailure{IsFirst: true, RetryAfter: 14 * time.Minute}),
		documentEnded)
	r.signalAt(10*time.Minute, flow.Changed)
	r.complete(flow.Intake)
	r.wantSteps("0s FindDocument", "0s EmbedBatch", "1s EmbedBatch", "3s EmbedBatch", "3s EmbedBatch",
		"10m0s EmbedBatch", "24m0s EmbedBatch")
}

func TestAnEmbeddingModelIsAskedAgainForFifteenMinutes(t *testing.T) {
	for name, first := range map[string]flow.DocumentState{"new": embedderFailedFirst, "resumed": embedderFailedAgain} {
		r := newIntake(t, needsVectors, first, embedderFailedAgain)
		r.complete(flow.Intake)
		assert.Equal(t, "the last steps of a "+name+" intake", r.steps[len(r.steps)-3:],
			[]string{"13m3s EmbedBatch", "14m3s EmbedBatch", "14m3s FailEmbedding"})
	}
}

func TestAnIntakeDoesNotWaitForAModelThatAsksForMoreThanFifteenMinutes(t *testing.T) {
	r := newIntake(t, needsVectors, embedderFailed(flow.EmbeddingFailure{IsFirst: true, RetryAfter: time.Hour}))
	r.complete(flow.Intake)
	r.wantSteps("0s FindDocument", "0s EmbedBatch", "0s FailEmbedding")
}

func TestARetryJustAsADocumentFailsStartsItsIntakeAgain(t *testing.T) {
	r := newTrial(t)
	answer(r, intake.FindDocument, inTurn(needsVectors))
	answer(r, intake.EmbedBatch, func(uuid.UUID) (flow.DocumentState, error) {
		r.SignalWorkflow(string(flow.Changed), nil)
		return documentEnded, nil
	})
	if err := r.run(flow.Intake); !workflow.IsContinueAsNewError(err) {
		t.Errorf("the workflow ended with %v", err)
	}
}

func TestAnIntakeWhoseStepCannotPassIsGivenUp(t *testing.T) {
	r := newTrial(t)
	answer(r, intake.FindDocument, inTurn(needsMainReader))
	answer(r, intake.ReadWithMainReader, func(uuid.UUID) (flow.DocumentState, error) {
		return flow.DocumentState{}, failureOfClass(flow.ErrorPermanent)
	})
	perform(r, intake.GiveUpIntake, nil)
	if r.run(flow.Intake) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s FindDocument", "0s ReadWithMainReader", "0s GiveUpIntake")
}
