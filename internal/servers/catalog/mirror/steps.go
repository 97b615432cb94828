package mirror

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
	"sluice/internal/servers/catalog"
)

// SyncPage fetches a sync's next page, and stores the page or why it could not be fetched. A page commits together with
// the sync's cursor, so any number of attempts may run at once, and the attempt after a crash asks for the same page.
func (s *Service) SyncPage(ctx context.Context, id uuid.UUID) (flow.SyncState, error) {
	before, err := s.db.SyncByID(ctx, id)
	if store.NoRows(err) {
		return flow.SyncState{Stage: flow.SyncHasEnded}, nil
	}
	if err != nil {
		return flow.SyncState{}, fmt.Errorf("read the sync: %w", err)
	}
	if stage := stageOf(&before); stage != flow.SyncHasMorePages {
		return flow.SyncState{Stage: stage}, nil
	}
	page, failure := s.fetchPage(ctx, &before)
	if failure != nil {
		return s.storeFailure(ctx, &before, failure)
	}
	return s.storePage(ctx, &before, page)
}

func stageOf(sync *db.RegistrySync) flow.SyncStage {
	if sync.Status != Running {
		return flow.SyncHasEnded
	}
	if sync.Pages > 0 && sync.NextCursor == "" {
		return flow.SyncHasAllPages
	}
	return flow.SyncHasMorePages
}

// storePage applies a page to the mirror, and moves the sync's cursor past it, unless another attempt has done so.
// before is the sync as it was when the page was asked for.
func (s *Service) storePage(ctx context.Context, before *db.RegistrySync, page fetchedPage) (flow.SyncState, error) {
	stage, err := s.changeSync(ctx, before.ID, func(tx *store.Tx, sync *db.RegistrySync) error {
		if sync.Pages != before.Pages {
			return nil
		}
		if err := page.changes.apply(ctx, tx, sync); err != nil {
			return err
		}
		sync.NextCursor = page.nextCursor
		sync.Error = i18n.Message{}
		return saveSync(ctx, tx, sync)
	})
	if err != nil {
		return flow.SyncState{}, err
	}
	s.logSkips(ctx, before, page.changes.skips)
	return flow.SyncState{Stage: stage}, nil
}

// storeFailure records why a page could not be fetched, unless another attempt has stored the page. A failure that
// cannot pass ends the sync.
func (s *Service) storeFailure(
	ctx context.Context, before *db.RegistrySync, failure *fetchFailure,
) (flow.SyncState, error) {
	mustWait := false
	stage, err := s.changeSync(ctx, before.ID, func(tx *store.Tx, sync *db.RegistrySync) error {
		if sync.Pages != before.Pages {
			return nil
		}
		sync.Error = failure.reason
		if !failure.retryable {
			return s.failSync(ctx, tx, sync)
		}
		mustWait = true
		return saveSync(ctx, tx, sync)
	})
	if mustWait {
		return flow.SyncState{Stage: flow.SyncRegistryIsAway, RetryAfter: failure.retryAfter}, err
	}
	return flow.SyncState{Stage: stage}, err
}

// Prune ends a sync that has stored its last page. A full sync removes the servers that it did not meet.
func (s *Service) Prune(ctx context.Context, id uuid.UUID) error {
	_, err := s.changeSync(ctx, id, func(tx *store.Tx, sync *db.RegistrySync) error {
		if stageOf(sync) != flow.SyncHasAllPages {
			return fmt.Errorf("%w: the sync has pages left", flow.ErrPermanent)
		}
		isFull := sync.Since == nil
		return finishSync(ctx, tx, sync, isFull)
	})
	return err
}

// Fail ends a sync with the failure of its last try at a page.
func (s *Service) Fail(ctx context.Context, id uuid.UUID) error {
	_, err := s.changeSync(ctx, id, func(tx *store.Tx, sync *db.RegistrySync) error {
		if sync.Error.IsZero() {
			// Another workflow has stored the page since, and carries the sync on.
			return nil
		}
		return s.failSync(ctx, tx, sync)
	})
	return err
}

// GiveUp ends a sync whose step keeps failing in Sluice itself.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	_, err := s.changeSync(ctx, id, func(tx *store.Tx, sync *db.RegistrySync) error {
		sync.Error = i18n.New("mirror.given_up")
		return s.failSync(ctx, tx, sync)
	})
	return err
}

// changeSync locks a sync for edit, and returns the stage that it is in afterwards. A sync that has ended is left alone.
func (s *Service) changeSync(
	ctx context.Context, id uuid.UUID, edit func(*store.Tx, *db.RegistrySync) error,
) (flow.SyncStage, error) {
	stage := flow.SyncHasEnded
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		sync, err := tx.LockOpenSync(ctx, id)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("lock the sync: %w", err)
		}
		if err := edit(tx, &sync); err != nil {
			return err
		}
		stage = stageOf(&sync)
		return nil
	})
	return stage, err
}

// failSync ends a locked sync with its Error, and tells the deployment's administrator. Of several syncs that fail in a
// row only the first is announced, since the schedule begins a sync every hour.
func (s *Service) failSync(ctx context.Context, tx *store.Tx, sync *db.RegistrySync) error {
	sync.Status = Failed
	if err := saveSync(ctx, tx, sync); err != nil {
		return err
	}
	if s.notices == nil {
		return nil
	}
	alreadyAnnounced, err := tx.PreviousSyncFailed(ctx, sync.ID)
	if err != nil {
		return fmt.Errorf("read how the previous sync ended: %w", err)
	}
	if alreadyAnnounced {
		return nil
	}
	return s.notices.SendToDeploymentAdmins(ctx, tx, notify.Notice{
		Kind:  notify.WorkFailed,
		Title: i18n.New("mirror.failed_title"),
		Body:  sync.Error,
		Path:  catalog.UpkeepPath,
		// The first failure after a success is news, however recent the last notice is.
		Topic: sync.ID.String(),
	})
}

// logSkips logs a page's bad records for the operator, because the next sync hides this sync's list of them. before is
// the sync as it was before the page. A sync logs at most maxSkips records.
func (s *Service) logSkips(ctx context.Context, before *db.RegistrySync, skips []Skip) {
	room := max(maxSkips-int(before.Skipped), 0)
	for _, skip := range skips[:min(len(skips), room)] {
		s.log.WarnContext(ctx, "a record of the registry was skipped",
			"record", before.Records+skip.Record, "name", skip.Name, "reason", skip.Reason)
	}
}
