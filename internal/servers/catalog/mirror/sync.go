package mirror

import (
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// walkEvery is how often the whole registry is read, to find what vanished from it without a trace.
	walkEvery = 7 * 24 * time.Hour
	// overlap allows for the registry's clock, and for changes that it had not committed when the last sync began.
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
	Error         string               `json:"error,omitzero" doc:"Why it failed, or why it is waiting to try again."`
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
		Name: "sync_registry", Route: "POST /mcp-registry/sync", Status: http.StatusAccepted, Access: op.DeploymentAdmin,
		Summary: "Sync the mirror from SLUICE_REGISTRY_URL. If a sync is running, that is the answer.",
	}
	GetLatest = op.Operation[op.Nothing, Sync]{
		Name: "get_registry_sync", Route: "GET /mcp-registry/sync", Access: op.DeploymentAdmin, ReadOnly: true,
		Summary: "Read the latest sync.",
	}
)

func view(row db.RegistrySync) Sync {
	return Sync{
		ID: row.ID, Status: row.Status, Origin: row.Origin, Full: row.Since == nil, Pages: row.Pages, Records: row.Records,
		Kept: row.Kept, Skipped: row.Skipped, Removed: row.Removed, Error: row.Error, StartedAt: row.StartedAt, EndedAt: row.EndedAt,
		Skips: skipsOf(&row), Superseded: row.Superseded, Withdrawn: row.Withdrawn, WithoutRemote: row.WithoutRemote,
	}
}

// Latest is the sync that is running, or else the last.
func (s *Service) Latest(ctx context.Context) (Sync, error) {
	row, err := s.db.LatestSync(ctx)
	if store.NoRows(err) {
		return Sync{}, fault.New(fault.NotFound, "mirror.never_synced")
	}
	return view(row), err
}

// Get reads a sync that Begin returned. Another sync may have taken its place since.
func (s *Service) Get(ctx context.Context, id uuid.UUID) (Sync, error) {
	row, err := s.db.SyncByID(ctx, id)
	return view(row), err
}

func (s *Service) start(ctx context.Context, r *op.Request, in SyncRequest) (out Sync, err error) {
	if s.origin == "" {
		return out, fault.New(fault.Conflict, "mirror.no_registry")
	}
	err = r.Commit(ctx, func(tx *store.Tx) error {
		if out, err = begin(ctx, tx, s.origin, in.Full); err != nil {
			return err
		}
		r.About(out.ID, "%s", out.Origin)
		return tx.WakeAll(ctx, flow.RegistrySync, out.ID)
	})
	return out, err
}

// BeginScheduled starts a sync of the operator's registry, unless one is running.
func (s *Service) BeginScheduled(ctx context.Context) error {
	if s.origin == "" {
		return nil
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		sync, err := begin(ctx, tx, s.origin, false)
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.RegistrySync, sync.ID)
	})
}

// Begin stores a sync for a caller who will run its workflow, or returns the one of that origin that is running.
func (s *Service) Begin(ctx context.Context, origin string, full bool) (sync Sync, err error) {
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := displace(ctx, tx, origin); err != nil {
			return err
		}
		sync, err = begin(ctx, tx, origin, full)
		return err
	})
	return sync, err
}

// running makes a transaction the only one that may begin a sync, and returns the one under way, if there is one.
func running(ctx context.Context, tx *store.Tx) (*db.RegistrySync, error) {
	if err := tx.Lock(ctx, "registry"); err != nil {
		return nil, err
	}
	switch row, err := tx.LatestSync(ctx); {
	case store.NoRows(err), err == nil && row.Status != Running:
		return nil, nil
	default:
		return &row, err
	}
}

// displace ends a running sync of any other origin. One whose command was interrupted might otherwise never end.
func displace(ctx context.Context, tx *store.Tx, origin string) error {
	other, err := running(ctx, tx)
	if other == nil || err != nil || other.Origin == origin {
		return err
	}
	other.Status, other.Error = Failed, "Another sync took its place."
	return save(ctx, tx, other)
}

func begin(ctx context.Context, tx *store.Tx, origin string, full bool) (Sync, error) {
	if row, err := running(ctx, tx); err != nil {
		return Sync{}, err
	} else if row != nil {
		return view(*row), nil
	}
	sync := db.CreateSyncParams{ID: store.NewID(), Origin: origin}
	if last, err := tx.SyncToBuildOn(ctx, origin, walkEvery); err == nil && !full {
		// Whichever is earlier: a record may have changed behind the last sync's cursor, or be stamped by a slow clock.
		sync.Since, sync.Newest = new(last.StartedAt.Add(-overlap)), last.Newest
		if last.Newest != nil && last.Newest.Before(*sync.Since) {
			sync.Since = last.Newest
		}
	} else if err != nil && !store.NoRows(err) {
		return Sync{}, err
	}
	row, err := tx.CreateSync(ctx, sync)
	return view(row), err
}

func save(ctx context.Context, tx *store.Tx, row *db.RegistrySync) error {
	return tx.SaveSync(ctx, db.SaveSyncParams{
		ID: row.ID, Status: row.Status, Newest: row.Newest, NextCursor: row.NextCursor, Pages: row.Pages, Records: row.Records,
		Kept: row.Kept, Skipped: row.Skipped, Removed: row.Removed, Failures: row.Failures, Error: row.Error, DueAt: row.DueAt,
		Skips: row.Skips, Superseded: row.Superseded, Withdrawn: row.Withdrawn, WithoutRemote: row.WithoutRemote,
	})
}
