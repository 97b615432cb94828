package mirror

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// maxFailures is how many times in a row a page may fail before its sync fails.
	maxFailures = 10
	maxBackoff  = time.Minute
	// maxRetryAfter is the longest that a sync waits because the registry asks it to.
	maxRetryAfter = 10 * time.Minute
)

// Advance fetches and stores pages until the sync ends or must wait. Each page commits together with the sync's cursor,
// so any number of attempts may run at once, and the attempt after a crash goes on from the same page.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	for {
		sync, err := s.db.SyncByID(ctx, id)
		if store.NoRows(err) {
			return flow.Step{Done: true}, nil
		}
		if err != nil {
			return flow.Step{}, fmt.Errorf("read the sync: %w", err)
		}
		if sync.Status != Running {
			return flow.Step{Done: true}, nil
		}
		if backoff := time.Until(sync.DueAt); sync.Failures > 0 && backoff > 0 {
			return flow.Step{Wait: backoff}, nil
		}
		if err := s.syncNextPage(ctx, &sync); err != nil {
			return flow.Step{}, err
		}
	}
}

// syncNextPage fetches a sync's next page, and stores the page or the failure. It stores nothing if the sync has ended
// in the meantime, or if another attempt has stored the page.
func (s *Service) syncNextPage(ctx context.Context, sync *db.RegistrySync) error {
	page, failure := s.fetchPage(ctx, sync)
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		locked, err := tx.LockSync(ctx, sync.ID)
		if err != nil {
			return fmt.Errorf("lock the sync: %w", err)
		}
		if locked.Status != Running || locked.Pages != sync.Pages {
			return nil
		}
		if failure != nil {
			return recordFailure(ctx, tx, &locked, failure)
		}
		return recordPage(ctx, tx, &locked, page)
	})
	if err != nil {
		return err
	}
	if failure == nil {
		s.logSkips(ctx, sync, page.changes.skips)
	}
	return nil
}

// recordPage applies a page to the mirror, and moves a locked sync's cursor past it. The last page finishes the sync.
func recordPage(ctx context.Context, tx *store.Tx, sync *db.RegistrySync, page fetchedPage) error {
	if err := page.changes.apply(ctx, tx, sync); err != nil {
		return err
	}
	sync.NextCursor = page.nextCursor
	sync.Failures = 0
	sync.Error = ""
	sync.DueAt = time.Now()
	if page.nextCursor == "" {
		isFull := sync.Since == nil
		return finishSync(ctx, tx, sync, isFull)
	}
	return saveSync(ctx, tx, sync)
}

// recordFailure schedules another try of a locked sync's page, or fails the sync.
func recordFailure(ctx context.Context, tx *store.Tx, sync *db.RegistrySync, failure *fetchFailure) error {
	backoff := min(time.Second<<sync.Failures, maxBackoff)
	requestedWait := min(failure.retryAfter, maxRetryAfter)
	sync.DueAt = time.Now().Add(max(backoff, requestedWait))
	sync.Failures++
	sync.Error = failure.reason
	if !failure.retryable || sync.Failures >= maxFailures {
		sync.Status = Failed
	}
	return saveSync(ctx, tx, sync)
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
