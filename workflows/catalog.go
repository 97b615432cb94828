package workflows

import (
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() {
	define(flow.KeepMirrored, KeepMirrored)
	defineForRow(flow.RegistrySync, RegistrySync, catalog.GiveUpSync)
	defineForRow(flow.CatalogCheck, CatalogCheck, catalog.GiveUpCatalogCheck)
}

var catalog *activities.Catalog

const (
	// maxPageTries is how often a sync asks for one page.
	maxPageTries = 10
	// maxRegistryPause is the longest that a sync waits because the registry asks it to.
	maxRegistryPause = 10 * time.Minute
)

// KeepMirrored runs on a schedule. It begins a RegistrySync, unless a sync is under way.
func KeepMirrored(ctx workflow.Context) error {
	return execute(ctx, inline, catalog.BeginSync, nil)
}

// RegistrySync fetches and stores each page of a registry, and then prunes the mirror.
func RegistrySync(ctx workflow.Context, id uuid.UUID) error {
	for {
		stage, err := syncNextPage(ctx, id)
		if err != nil {
			return err
		}
		switch stage {
		case flow.SyncHasMorePages:
			continue
		case flow.SyncHasAllPages:
			return do(ctx, flow.BulkQueue, catalog.PruneMirror, id)
		case flow.SyncRegistryIsAway:
			return do(ctx, inline, catalog.FailSync, id)
		case flow.SyncHasEnded:
		}
		return nil
	}
}

// syncNextPage asks for a page until the registry gives it, or the tries are used up.
func syncNextPage(ctx workflow.Context, id uuid.UUID) (flow.SyncStage, error) {
	pauses := backoff{First: time.Second, Longest: time.Minute}
	for try := 1; ; try++ {
		sync, err := get(ctx, flow.BulkQueue, catalog.SyncPage, id)
		if err != nil {
			return "", err
		}
		if sync.Stage != flow.SyncRegistryIsAway || try == maxPageTries {
			return sync.Stage, nil
		}
		waitFor(ctx, "the registry to come back", pauses.next(min(sync.RetryAfter, maxRegistryPause)))
	}
}

// CatalogCheck contacts the catalog's servers batch by batch, and then shows what it found.
func CatalogCheck(ctx workflow.Context, id uuid.UUID) error {
	for {
		more, err := get(ctx, flow.BulkQueue, catalog.CheckCatalogBatch, id)
		if err != nil {
			return err
		}
		if !more {
			return do(ctx, flow.BulkQueue, catalog.PublishFindings, id)
		}
	}
}
