package workflows_test

import (
	"context"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/testsuite"

	"sluice/internal/core/flow"
)

type step struct {
	At      time.Duration
	LastTry bool
}

// runCall runs a Call workflow to its end, and returns the steps that it took.
func runCall(t *testing.T, env *testsuite.TestWorkflowEnvironment, answer func(n int, s step) flow.CallState) (steps []step) {
	t.Helper()
	began := env.Now()
	env.RegisterActivityWithOptions(func(_ context.Context, _ string, lastTry bool) (flow.CallState, error) {
		steps = append(steps, step{env.Now().Sub(began).Round(time.Second), lastTry})
		return answer(len(steps), steps[len(steps)-1]), nil
	}, activity.RegisterOptions{Name: flow.AdvanceCall})
	env.ExecuteWorkflow(flow.Call, "id")
	if err := env.GetWorkflowError(); err != nil {
		t.Fatal(err)
	}
	return steps
}

var ended = flow.CallState{Phase: flow.CallOver}

func TestAHeldCallSleepsUntilItIsWokenOrExpires(t *testing.T) {
	env := newEnvironment()
	env.RegisterDelayedCallback(func() { env.SignalWorkflow(string(flow.Wake), nil) }, 30*time.Hour)

	steps := runCall(t, env, func(_ int, s step) flow.CallState {
		if s.At >= 72*time.Hour {
			return ended
		}
		return flow.CallState{Phase: flow.CallHeld, Wait: 72*time.Hour - s.At}
	})

	if diff := cmp.Diff([]step{{}, {At: 30 * time.Hour}, {At: 72 * time.Hour}}, steps); diff != "" {
		t.Error(diff)
	}
}

func TestARefusedCallIsTriedEverLessOftenForAnHour(t *testing.T) {
	steps := runCall(t, newEnvironment(), func(_ int, s step) flow.CallState {
		if s.LastTry {
			return ended
		}
		return flow.CallState{Phase: flow.CallRefused}
	})

	for i, seconds := range []time.Duration{0, 1, 3, 7, 15, 31, 51, 71} {
		if steps[i] != (step{At: seconds * time.Second}) {
			t.Errorf("try %d was %+v, want it at %d s", i+1, steps[i], seconds)
		}
	}
	if last := steps[len(steps)-1]; last != (step{time.Hour, true}) {
		t.Errorf("the last try was %+v", last)
	}
}

func TestTheHourOfRetriesBeginsAtTheFirstRefusalAndWaitsAsTheServerAsks(t *testing.T) {
	steps := runCall(t, newEnvironment(), func(n int, s step) flow.CallState {
		switch {
		case n == 1:
			return flow.CallState{Phase: flow.CallHeld, Wait: 48 * time.Hour}
		case s.LastTry:
			return ended
		}
		return flow.CallState{Phase: flow.CallRefused, Wait: 40 * time.Minute}
	})

	want := []step{{}, {At: 48 * time.Hour}, {At: 48*time.Hour + 40*time.Minute}, {49 * time.Hour, true}}
	if diff := cmp.Diff(want, steps); diff != "" {
		t.Error(diff)
	}
}
