package workflows_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
	"sluice/workflows"
)

var example *workflows.ExampleActivities

func newExample(t *testing.T, prepare, finish func(uuid.UUID) error) *trial {
	r := newTrial(t)
	perform(r, example.Prepare, prepare)
	perform(r, example.Finish, finish)
	perform(r, example.GiveUp, nil)
	return r
}

func alwaysFail(class string) func(uuid.UUID) error {
	return func(uuid.UUID) error { return failureOfClass(class) }
}

func TestAWaitEndsWithItsSignalOrItsTimeout(t *testing.T) {
	signalled := newExample(t, nil, nil)
	signalled.signalAt(time.Minute, flow.Changed)
	signalled.complete(workflows.Example)
	signalled.wantSteps("0s Prepare", "1m0s Finish")

	timedOut := newExample(t, nil, nil)
	timedOut.complete(workflows.Example)
	timedOut.wantSteps("0s Prepare", "1h0m0s Finish")
}

func TestASignalThatAProcessDidNotSeeStartsItAgain(t *testing.T) {
	r := newExample(t, nil, nil)
	r.signalAt(time.Minute, flow.Cancelled)
	if err := r.run(workflows.Example); !workflow.IsContinueAsNewError(err) {
		t.Errorf("the workflow ended with %v", err)
	}
	r.wantSteps("0s Prepare", "1h0m0s Finish")
}

func TestAStepThatKeepsFailingEndsItsRow(t *testing.T) {
	r := newExample(t, nil, alwaysFail(flow.ErrorUnexpected))
	if r.run(workflows.Example) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s Prepare",
		"1h0m0s Finish", "1h0m1s Finish", "1h0m3s Finish", "1h0m7s Finish", "1h0m15s Finish",
		"1h0m30s Finish", "1h0m45s Finish", "1h1m0s Finish", "1h1m15s Finish", "1h1m30s Finish",
		"1h1m30s GiveUp")
}

func TestAPermanentErrorEndsItsRowAtOnce(t *testing.T) {
	r := newExample(t, alwaysFail(flow.ErrorPermanent), nil)
	if r.run(workflows.Example) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s Prepare", "0s GiveUp")
}

func TestAStepOutlastsAnyOutageOfPostgres(t *testing.T) {
	var r *trial
	r = newExample(t, func(uuid.UUID) error {
		if r.elapsed() < 10*time.Minute {
			return failureOfClass(flow.ErrorDatabaseAway)
		}
		return nil
	}, nil)
	r.complete(workflows.Example)
	if elapsed := r.elapsed(); elapsed < 70*time.Minute || elapsed > 71*time.Minute {
		t.Errorf("the workflow ended after %s", elapsed)
	}
}

func TestAStepWhoseLastTryTimesOutGetsThreeRounds(t *testing.T) {
	for timeouts, isGivenUp := range map[int]bool{29: false, 30: true} {
		tries := 0
		r := newExample(t, nil, func(uuid.UUID) error {
			tries++
			if tries <= timeouts {
				return missedHeartbeat()
			}
			return nil
		})
		if err := r.run(workflows.Example); (err != nil) != isGivenUp || tries != 30 {
			t.Errorf("with %d timeouts, the workflow ended with %v after %d tries", timeouts, err, tries)
		}
	}
}

func TestATimeoutAtTheEndOfAnOutageOfPostgresDoesNotEndARow(t *testing.T) {
	tries := 0
	r := newExample(t, nil, func(uuid.UUID) error {
		tries++
		switch {
		case tries < 10:
			return failureOfClass(flow.ErrorDatabaseAway)
		case tries == 10:
			return missedHeartbeat()
		}
		return nil
	})
	r.complete(workflows.Example)
}
