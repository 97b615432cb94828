package activities

import (
	"context"

	"sluice/internal/core/flow"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
)

// Catalog holds the activities of the catalog.
type Catalog struct {
	Mirror *mirror.Service
	Checks *check.Service
}

// BeginSync starts the hourly sync of the registry.
func (a *Catalog) BeginSync(ctx context.Context) error {
	return a.Mirror.BeginScheduled(ctx)
}

// AdvanceSync reads the next pages of the registry.
func (a *Catalog) AdvanceSync(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Mirror.Advance)
}

// AdvanceCheck checks the next batch of the catalog.
func (a *Catalog) AdvanceCheck(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Checks.Advance)
}
