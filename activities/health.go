package activities

import (
	"context"

	"sluice/internal/servers/health"
)

// Health holds the activities of the health sweep.
type Health struct {
	Health *health.Service
}

// PlanFirstPass queues every enabled connection, and returns the number of batches.
func (a *Health) PlanFirstPass(ctx context.Context) (int32, error) {
	return a.Health.PlanFirstPass(ctx)
}

// PlanSecondPass queues the connections that the first pass left, and returns the number of batches.
func (a *Health) PlanSecondPass(ctx context.Context) (int32, error) {
	return a.Health.PlanSecondPass(ctx)
}

// SweepBatch checks the connections of one batch.
func (a *Health) SweepBatch(ctx context.Context, batch int32) error {
	return a.Health.Sweep(ctx, batch)
}
