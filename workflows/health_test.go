package workflows_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
	"sluice/internal/testkit/assert"
)

var health *activities.Health

// sweepTrial is a trial whose batches may run side by side.
type sweepTrial struct {
	*trial
	mutex sync.Mutex
	// tries lists the number of each batch, each time that it runs.
	tries []int32
}

// newSweep scripts the number of batches in each pass, and the result of a batch.
func newSweep(t *testing.T, first, second int32, check func(batch int32) error) *sweepTrial {
	r := &sweepTrial{trial: newTrial(t)}
	for name, batches := range map[string]int32{
		activityName(health.PlanFirstPass):  first,
		activityName(health.PlanSecondPass): second,
	} {
		plan := func(context.Context) (int32, error) {
			r.record(name)
			return batches, nil
		}
		r.RegisterActivityWithOptions(plan, activity.RegisterOptions{Name: name})
	}
	sweepBatch := func(batch int32) error {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.tries = append(r.tries, batch)
		return check(batch)
	}
	r.RegisterActivityWithOptions(sweepBatch, activity.RegisterOptions{Name: activityName(health.SweepBatch)})
	return r
}

func (r *sweepTrial) sweep(progress any) error {
	r.ExecuteWorkflow(flow.HealthSweep, progress)
	return r.GetWorkflowError()
}

func (r *sweepTrial) sortedTries() []int32 { return slices.Sorted(slices.Values(r.tries)) }

func checkSucceeds(int32) error { return nil }

func TestASweepChecksEachBatchOfBothPasses(t *testing.T) {
	r := newSweep(t, 10, 2, checkSucceeds)
	assert.NoError(t, r.sweep(nil))
	r.wantSteps("0s PlanFirstPass", "0s PlanSecondPass")
	assert.Equal(t, "the batches", r.sortedTries(), []int32{0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9})
}

func TestASweepLeavesToTheNextWhatItCannotBeginInTime(t *testing.T) {
	r := newSweep(t, 32, 0, checkSucceeds)
	ended := make([]time.Duration, 32)
	for batch := range int32(len(ended)) {
		r.OnActivity(activityName(health.SweepBatch), batch).After(5 * time.Minute).Return(func(int32) error {
			ended[batch] = r.elapsed()
			return nil
		})
	}
	assert.NoError(t, r.sweep(nil))
	r.wantSteps("0s PlanFirstPass")
	for batch, at := range ended {
		want := time.Duration(batch/8+1) * 5 * time.Minute
		if batch >= 24 {
			want = 0
		}
		if at != want {
			t.Errorf("batch %d ended after %s, want %s", batch, at, want)
		}
	}
}

func TestABatchThatKeepsFailingIsLeftToTheSecondPass(t *testing.T) {
	r := newSweep(t, 3, 1, func(batch int32) error {
		if batch == 1 {
			return failureOfClass(flow.ErrorUnexpected)
		}
		return nil
	})
	assert.NoError(t, r.sweep(nil))
	r.wantSteps("0s PlanFirstPass", "1m30s PlanSecondPass")
	assert.Equal(t, "the tries", r.sortedTries(), []int32{0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2})
}

func TestASweepFailsIfABatchOfItsSecondPassDoes(t *testing.T) {
	r := newSweep(t, 1, 1, func(int32) error { return failureOfClass(flow.ErrorPermanent) })
	if r.sweep(nil) == nil {
		t.Error("the sweep succeeded")
	}
	assert.Equal(t, "the tries", r.tries, []int32{0, 0})
}

func TestASweepWithALongHistoryGoesOnFromItsNextBatch(t *testing.T) {
	before := newSweep(t, 12, 0, checkSucceeds)
	for batch := range int32(8) {
		before.OnActivity(activityName(health.SweepBatch), batch).After(time.Minute).Return(checkSucceeds)
	}
	before.RegisterDelayedCallback(func() { before.SetCurrentHistoryLength(5000) }, time.Second)
	continued, ok := errors.AsType[*workflow.ContinueAsNewError](before.sweep(nil))
	if !ok {
		t.Fatalf("the sweep ended with %v", before.GetWorkflowError())
	}
	var progress map[string]any
	assert.NoError(t, converter.GetDefaultDataConverter().FromPayloads(continued.Input, &progress))

	after := newSweep(t, 12, 0, checkSucceeds)
	assert.NoError(t, after.sweep(progress))
	after.wantSteps("0s PlanSecondPass")
	assert.Equal(t, "the batches", after.sortedTries(), []int32{8, 9, 10, 11})
}
