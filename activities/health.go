package activities

import (
	"context"

	"sluice/internal/servers/health"
)

// Health holds the activities of the health sweep.
type Health struct {
	Health *health.Service
}

// PlanSweep queues the connections to check, and returns the number of batches.
func (a *Health) PlanSweep(ctx context.Context, secondPass bool) (int, error) {
	return a.Health.Plan(ctx, secondPass)
}

// SweepBatch checks one batch.
func (a *Health) SweepBatch(ctx context.Context, batch int32) error {
	return a.Health.Sweep(ctx, batch)
}
