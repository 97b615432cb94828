package workflows

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() { define(flow.HealthSweep, HealthSweep) }

var health *activities.Health

const (
	batchesAtOnce = 8
	// sweepTimeout is how long a sweep goes on starting batches, so that it ends within 15 minutes even if
	// every server hangs. The next sweep begins with the connections that this sweep left.
	sweepTimeout = 12 * time.Minute
)

// sweep is how far a sweep has got. A sweep has no row, so it hands this on when it continues as new.
type sweep struct {
	Deadline      time.Time
	First, Second sweepPass
}

// sweepPass is one walk through the sweep's queue.
type sweepPass struct {
	Planned bool
	// Of the Batches, so many have been Started, and so many have Failed for good.
	Batches, Started, Failed int32
}

// HealthSweep checks the server of every enabled connection of every organization. A new sweep takes nil.
func HealthSweep(ctx workflow.Context, s *sweep) error {
	if s == nil {
		s = &sweep{Deadline: workflow.Now(ctx).Add(sweepTimeout)}
	}
	err := s.run(ctx)
	if errors.Is(err, errHistoryIsLong) {
		return workflow.NewContinueAsNewError(ctx, flow.HealthSweep, s)
	}
	return err
}

func (s *sweep) run(ctx workflow.Context) error {
	// The first pass sets aside the hosts and organizations that prove slow.
	if err := s.runPass(ctx, &s.First, health.PlanFirstPass); err != nil {
		return err
	}
	// The second pass takes those, and what is left of any batch that failed.
	if err := s.runPass(ctx, &s.Second, health.PlanSecondPass); err != nil {
		return err
	}
	if s.Second.Failed > 0 {
		return errors.New("some batches failed, and the next sweep begins with their connections")
	}
	return nil
}

// runPass plans a pass, and checks its batches side by side until none is left or the sweep is out of time.
func (s *sweep) runPass(ctx workflow.Context, pass *sweepPass, plan func(context.Context) (int32, error)) error {
	if !pass.Planned && s.hasTime(ctx) {
		if err := execute(ctx, flow.BulkQueue, plan, &pass.Batches); err != nil {
			return err
		}
		pass.Planned = true
	}

	hasBatch := func() bool { return pass.Started < pass.Batches && s.hasTime(ctx) }
	checking := workflow.NewWaitGroup(ctx)
	for range batchesAtOnce {
		checking.Go(ctx, func(ctx workflow.Context) {
			for hasBatch() && !historyIsLong(ctx) {
				batch := pass.Started
				pass.Started++
				if err := do(ctx, flow.BulkQueue, health.SweepBatch, batch); err != nil {
					pass.Failed++
				}
			}
		})
	}
	checking.Wait(ctx)

	if hasBatch() {
		return errHistoryIsLong
	}
	return ctx.Err()
}

func (s *sweep) hasTime(ctx workflow.Context) bool { return workflow.Now(ctx).Before(s.Deadline) }
