package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.HealthSweep, HealthSweep) }

const (
	batchesAtOnce = 8
	// sweepTimeout is how long a sweep goes on starting batches, so that it ends within 15 minutes even if
	// every server hangs. The next sweep begins with the connections that this sweep left.
	sweepTimeout = 12 * time.Minute
)

// sweep is how far a sweep has got. It passes to the next run of a history that has grown too long.
type sweep struct {
	Passes, Next, Batches int
	Deadline              time.Time
}

// HealthSweep checks the server of every enabled connection of every organization, batch by batch. Hosts and
// organizations that prove slow in the first pass are left to a second.
func HealthSweep(ctx workflow.Context, s *sweep) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	if s == nil {
		s = &sweep{Deadline: workflow.Now(ctx).Add(sweepTimeout)}
	}
	for workflow.Now(ctx).Before(s.Deadline) {
		var err error
		switch {
		case workflow.GetInfo(ctx).GetCurrentHistoryLength() >= maxHistory:
			return workflow.NewContinueAsNewError(ctx, flow.HealthSweep, s)
		case s.Next < s.Batches:
			err = s.runBatches(ctx)
		case s.Passes < 2:
			err = workflow.ExecuteActivity(ctx, flow.PlanSweep, s.Passes == 1).Get(ctx, &s.Batches)
			s.Passes, s.Next = s.Passes+1, 0
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *sweep) runBatches(ctx workflow.Context) (failure error) {
	mayStart := func() bool {
		return s.Next < s.Batches && workflow.Now(ctx).Before(s.Deadline) && workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory
	}
	batches := workflow.NewSelector(ctx)
	running := 0
	for {
		for running < batchesAtOnce && mayStart() {
			batches.AddFuture(workflow.ExecuteActivity(ctx, flow.SweepBatch, s.Next), func(done workflow.Future) {
				err := done.Get(ctx, nil)
				if failure == nil {
					failure = err
				}
			})
			s.Next++
			running++
		}
		if running == 0 {
			return failure
		}
		batches.Select(ctx)
		running--
	}
}
