package mirror

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// fullSyncInterval is how often the whole registry is read, to find what vanished from it without a trace.
	fullSyncInterval = 7 * 24 * time.Hour
	// overlap is how far a partial sync reaches back before the start of the last sync. It allows for the registry's
	// clock, and for changes that the registry had not committed then.
	overlap = 5 * time.Minute
)

// The statuses of a sync.
const (
	Running   db.CatalogTaskStatus = "running"
	Succeeded db.CatalogTaskStatus = "succeeded"
	Failed    db.CatalogTaskStatus = "failed"
)

// Sync is one update of the mirror.
type Sync struct {
	ID            uuid.UUID            `json:"id"`
	Status        db.CatalogTaskStatus `json:"status" enum:"running,succeeded,failed"`
	Origin        string               `json:"origin" doc:"Empty for a file."`
	Full          bool                 `json:"full" doc:"Whether it reads everything, and not only what has changed."`
	Pages         int32                `json:"pages"`
	Records       int32                `json:"records"`
	Kept          int32                `json:"kept" doc:"Servers that it added or refreshed."`
	Skipped       int32                `json:"skipped" doc:"Records that could not be read."`
	Skips         []Skip               `json:"skips" doc:"The first 100 of those, and why."`
	Superseded    int32                `json:"superseded" doc:"Records of older versions, and repeats of a name."`
	Withdrawn     int32                `json:"withdrawn" doc:"Servers that are deleted or deprecated."`
	WithoutRemote int32                `json:"without_remote" doc:"Servers that have no remote on HTTPS."`
	Removed       int32                `json:"removed"`
	Error         i18n.Message         `json:"error,omitzero" doc:"Why it failed, or why it is waiting to try again."`
	StartedAt     time.Time            `json:"started_at"`
	EndedAt       *time.Time           `json:"ended_at"`
}

// SyncRequest is the input of Start.
type SyncRequest struct {
	Full bool `json:"full,omitzero" doc:"Read the whole registry, and prune."`
}

// The operations on the mirror, which every organization shares.
var (
	Start = op.Operation[SyncRequest, Sync]{
		Name:    "sync_registry",
		Route:   "POST /mcp-registry/sync",
		Status:  http.StatusAccepted,
		Access:  op.DeploymentAdmin,
		Summary: "Sync the mirror from SLUICE_REGISTRY_URL. If a sync is running, that is the answer.",
	}
	GetLatest = op.Operation[op.Nothing, Sync]{
		Name:     "get_registry_sync",
		Route:    "GET /mcp-registry/sync",
		Access:   op.DeploymentAdmin,
		ReadOnly: true,
		Summary:  "Read the latest sync.",
	}
)

func viewSync(row db.RegistrySync) Sync {
	return Sync{
		ID:            row.ID,
		Status:        row.Status,
		Origin:        row.Origin,
		Full:          row.Since == nil,
		Pages:         row.Pages,
		Records:       row.Records,
		Kept:          row.Kept,
		Skipped:       row.Skipped,
		Removed:       row.Removed,
		Error:         row.Error,
		StartedAt:     row.StartedAt,
		EndedAt:       row.EndedAt,
		Skips:         skipsOf(&row),
		Superseded:    row.Superseded,
		Withdrawn:     row.Withdrawn,
		WithoutRemote: row.WithoutRemote,
	}
}

// Latest returns the sync that is running, or else the last sync.
func (s *Service) Latest(ctx context.Context) (Sync, error) {
	row, err := s.db.LatestSync(ctx)
	if store.NoRows(err) {
		return Sync{}, fault.New(fault.NotFound, "mirror.never_synced")
	}
	if err != nil {
		return Sync{}, fmt.Errorf("read the latest sync: %w", err)
	}
	return viewSync(row), nil
}

func (s *Service) getLatest(ctx context.Context, _ *op.Request, _ op.Nothing) (Sync, error) {
	return s.Latest(ctx)
}

// Get reads a sync that Begin returned, which may no longer be the latest.
func (s *Service) Get(ctx context.Context, id uuid.UUID) (Sync, error) {
	row, err := s.db.SyncByID(ctx, id)
	if err != nil {
		return Sync{}, fmt.Errorf("read the sync: %w", err)
	}
	return viewSync(row), nil
}

func (s *Service) start(ctx context.Context, r *op.Request, in SyncRequest) (Sync, error) {
	if s.origin == "" {
		return Sync{}, fault.New(fault.Conflict, "mirror.no_registry")
	}
	var sync Sync
	err := r.Commit(ctx, func(tx *store.Tx) error {
		var err error
		sync, err = beginSync(ctx, tx, s.origin, in.Full)
		if err != nil {
			return err
		}
		r.About(sync.ID, "%s", sync.Origin)
		return tx.Start(ctx, flow.RegistrySync, sync.ID)
	})
	return sync, err
}

// BeginScheduled starts a sync of the operator's registry, unless a sync is running.
func (s *Service) BeginScheduled(ctx context.Context) error {
	if s.origin == "" {
		return nil
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		running, err := lockRunningSync(ctx, tx)
		if err != nil || running != nil {
			return err
		}
		sync, err := beginSync(ctx, tx, s.origin, false)
		if err != nil {
			return err
		}
		return tx.Start(ctx, flow.RegistrySync, sync.ID)
	})
}

// Begin stores a sync, for a command that will run its workflow. If a sync of the same origin is running, Begin returns
// that sync. A running sync of another origin is ended.
//
// Until release is called, a serving Sluice does not take the sync for one that has lost its workflow.
func (s *Service) Begin(ctx context.Context, origin string, full bool) (sync Sync, release func(), err error) {
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		err := endOtherSync(ctx, tx, origin)
		if err != nil {
			return err
		}
		sync, err = beginSync(ctx, tx, origin, full)
		if err != nil {
			return err
		}
		return tx.LeaseSyncToCommand(ctx, s.db.Lease, sync.ID)
	})
	if err != nil {
		return Sync{}, nil, err
	}
	release = store.KeepAlive(s.db.RenewInterval(), func(ctx context.Context) {
		// If the lease runs out, a second workflow joins the command's, and some pages are fetched twice.
		_ = s.db.LeaseSyncToCommand(ctx, s.db.Lease, sync.ID)
	})
	return sync, release, nil
}

// lockRunningSync makes this transaction the only one that may begin a sync. It returns the running sync, or nil if
// there is none.
func lockRunningSync(ctx context.Context, tx *store.Tx) (*db.RegistrySync, error) {
	if err := tx.Lock(ctx, "registry"); err != nil {
		return nil, err
	}
	row, err := tx.LatestSync(ctx)
	switch {
	case store.NoRows(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("read the latest sync: %w", err)
	case row.Status != Running:
		return nil, nil
	}
	return &row, nil
}

// endOtherSync ends a running sync of any other origin. A sync whose command was interrupted might otherwise never end.
func endOtherSync(ctx context.Context, tx *store.Tx, origin string) error {
	running, err := lockRunningSync(ctx, tx)
	if err != nil {
		return err
	}
	if running == nil || running.Origin == origin {
		return nil
	}
	running.Status = Failed
	running.Error = i18n.New("mirror.replaced")
	return saveSync(ctx, tx, running)
}

// beginSync returns the running sync, or else stores a new sync. The new sync asks only for what has changed, unless
// full is set or there is no earlier sync to build on.
func beginSync(ctx context.Context, tx *store.Tx, origin string, full bool) (Sync, error) {
	running, err := lockRunningSync(ctx, tx)
	if err != nil {
		return Sync{}, err
	}
	if running != nil {
		return viewSync(*running), nil
	}
	last, err := tx.SyncToBuildOn(ctx, origin, fullSyncInterval)
	if err != nil && !store.NoRows(err) {
		return Sync{}, fmt.Errorf("find the sync to build on: %w", err)
	}
	params := db.CreateSyncParams{ID: store.NewID(), Origin: origin}
	if err == nil && !full {
		params.Since = new(resumeTime(last))
		params.Newest = last.Newest
	}
	row, err := tx.CreateSync(ctx, params)
	if err != nil {
		return Sync{}, fmt.Errorf("store the new sync: %w", err)
	}
	return viewSync(row), nil
}

// resumeTime returns the time from which the next sync asks for changes. It is the earlier of the last sync's start and
// the newest change that was seen, because a record may have changed behind the last sync's cursor, or may be stamped
// by a slow clock.
func resumeTime(last db.RegistrySync) time.Time {
	since := last.StartedAt.Add(-overlap)
	if last.Newest != nil && last.Newest.Before(since) {
		return *last.Newest
	}
	return since
}

func saveSync(ctx context.Context, tx *store.Tx, row *db.RegistrySync) error {
	err := tx.SaveSync(ctx, db.SaveSyncParams{
		ID:            row.ID,
		Status:        row.Status,
		Newest:        row.Newest,
		NextCursor:    row.NextCursor,
		Pages:         row.Pages,
		Records:       row.Records,
		Kept:          row.Kept,
		Skipped:       row.Skipped,
		Removed:       row.Removed,
		Error:         row.Error,
		Skips:         row.Skips,
		Superseded:    row.Superseded,
		Withdrawn:     row.Withdrawn,
		WithoutRemote: row.WithoutRemote,
	})
	if err != nil {
		return fmt.Errorf("store the sync: %w", err)
	}
	return nil
}
