package workflows

import (
	"cmp"
	"time"

	"go.temporal.io/sdk/workflow"

	"sluice/internal/flow"
)

const (
	batchesAtOnce = 8
	// sweepPatience is how long a sweep goes on starting batches. If very many servers hang, what it leaves is the oldest
	// for the next, which also gives every host and organization a new turn.
	sweepPatience = 14 * time.Minute
)

// sweep is how far a sweep has got. It passes to the next run of a history that has grown too long.
type sweep struct {
	Next, Batches int
	Deadline      time.Time
}

// HealthSweep checks the server of every enabled connection of every organization, batch by batch.
func HealthSweep(ctx workflow.Context, s *sweep) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	if s == nil {
		s = &sweep{Deadline: workflow.Now(ctx).Add(sweepPatience)}
		if err := workflow.ExecuteActivity(ctx, flow.PlanSweep).Get(ctx, &s.Batches); err != nil {
			return err
		}
	}
	more := func() bool { return s.Next < s.Batches && workflow.Now(ctx).Before(s.Deadline) }
	var failure error
	for batches, running := workflow.NewSelector(ctx), 0; ; running-- {
		for ; running < batchesAtOnce && more() && workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory; running++ {
			batches.AddFuture(workflow.ExecuteActivity(ctx, flow.SweepBatch, s.Next), func(done workflow.Future) {
				failure = cmp.Or(failure, done.Get(ctx, nil))
			})
			s.Next++
		}
		if running == 0 {
			break
		}
		batches.Select(ctx)
	}
	if failure == nil && more() {
		return workflow.NewContinueAsNewError(ctx, flow.HealthSweep, s)
	}
	return failure
}
