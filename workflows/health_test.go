package workflows_test

import (
	"testing"
	"time"

	"go.temporal.io/sdk/activity"

	"sluice/internal/core/flow"
)

// sweep runs one in which each batch takes so long, and returns when each batch ended.
func sweep(t *testing.T, batches int, each time.Duration) (ended []time.Duration) {
	env := newEnvironment()
	began := env.Now()
	env.RegisterActivityWithOptions(func(bool) (int, error) { return batches, nil }, activity.RegisterOptions{Name: flow.PlanSweep})
	env.RegisterActivityWithOptions(func(int) error { return nil }, activity.RegisterOptions{Name: flow.SweepBatch})
	ended = make([]time.Duration, batches)
	for batch := range batches {
		env.OnActivity(flow.SweepBatch, batch).After(each).Return(func(int) error {
			ended[batch] = env.Now().Sub(began)
			return nil
		})
	}
	env.ExecuteWorkflow(flow.HealthSweep, nil)
	if env.GetWorkflowError() != nil {
		t.Fatal(env.GetWorkflowError())
	}
	return ended
}

func TestASweepLeavesToTheNextWhatItCannotBeginInTime(t *testing.T) {
	for batch, at := range sweep(t, 32, 5*time.Minute) {
		want := time.Duration(batch/8+1) * 5 * time.Minute
		if batch >= 24 {
			want = 0
		}
		if at != want {
			t.Errorf("batch %d ended after %s, want %s", batch, at, want)
		}
	}
}
