package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
)

// Catalog holds the activities of the registry's sync and of the catalog's check.
type Catalog struct {
	Mirror *mirror.Service
	Checks *check.Service
}

// BeginSync starts a sync of the operator's registry, unless a sync is running.
func (a *Catalog) BeginSync(ctx context.Context) error {
	return a.Mirror.BeginScheduled(ctx)
}

// SyncPage fetches the registry's next page, and stores it.
func (a *Catalog) SyncPage(ctx context.Context, id uuid.UUID) (flow.SyncState, error) {
	return a.Mirror.SyncPage(ctx, id)
}

// PruneMirror removes the servers that a full sync did not meet, and ends the sync.
func (a *Catalog) PruneMirror(ctx context.Context, id uuid.UUID) error {
	return a.Mirror.Prune(ctx, id)
}

// FailSync ends a sync whose registry stays away.
func (a *Catalog) FailSync(ctx context.Context, id uuid.UUID) error {
	return a.Mirror.Fail(ctx, id)
}

// GiveUpSync ends a sync that Sluice cannot take further.
func (a *Catalog) GiveUpSync(ctx context.Context, id uuid.UUID) error {
	return a.Mirror.GiveUp(ctx, id)
}

// CheckCatalogBatch contacts the next servers of the catalog, and reports whether more may be left.
func (a *Catalog) CheckCatalogBatch(ctx context.Context, id uuid.UUID) (more bool, err error) {
	return a.Checks.CheckBatch(ctx, id)
}

// PublishFindings copies what a check found to the catalog, and ends the check.
func (a *Catalog) PublishFindings(ctx context.Context, id uuid.UUID) error {
	return a.Checks.Publish(ctx, id)
}

// GiveUpCatalogCheck ends a check that Sluice cannot take further.
func (a *Catalog) GiveUpCatalogCheck(ctx context.Context, id uuid.UUID) error {
	return a.Checks.GiveUp(ctx, id)
}
