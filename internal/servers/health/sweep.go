package health

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/fault"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

const (
	batchSize    = 64
	probesAtOnce = 8
	// slowProbe is how long a check may take before it counts as slow.
	slowProbe = 5 * time.Second
	// confirmPause is the time between a first failure and the probe that confirms it.
	confirmPause = time.Second
	// suspectTimeout bounds the check that follows a failed call.
	suspectTimeout = time.Minute
)

// PlanFirstPass fills the sweep's queue with every enabled connection of every organization. It returns the number of
// batches.
func (s *Service) PlanFirstPass(ctx context.Context) (int32, error) {
	return s.plan(ctx, func(tx *store.Tx) (int64, error) {
		if err := tx.ClearSweepQueue(ctx); err != nil {
			return 0, err
		}
		return tx.FillSweepQueue(ctx, batchSize)
	})
}

// PlanSecondPass puts the connections that are still in the queue into new batches, and returns the number of those.
func (s *Service) PlanSecondPass(ctx context.Context) (int32, error) {
	return s.plan(ctx, func(tx *store.Tx) (int64, error) { return tx.BeginSecondPass(ctx, batchSize) })
}

// plan locks the queue for fill, which returns the number of connections that it queued.
func (s *Service) plan(ctx context.Context, fill func(*store.Tx) (int64, error)) (batches int32, err error) {
	var queued int64
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		err := tx.Lock(ctx, "sweep")
		if err != nil {
			return err
		}
		queued, err = fill(tx)
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("plan the sweep: %w", err)
	}
	return int32((queued + batchSize - 1) / batchSize), nil //nolint:gosec // No deployment has billions of connections.
}

// Sweep checks the connections that are left in one batch. Each leaves the queue when it has been checked, so a retry
// after a crash repeats little.
func (s *Service) Sweep(ctx context.Context, batch int32) error {
	entries, err := s.db.SweepBatch(ctx, batch)
	if err != nil {
		return fmt.Errorf("read the sweep's batch: %w", err)
	}
	var slow slowProbes
	var probes errgroup.Group
	probes.SetLimit(probesAtOnce)
	for _, entry := range entries {
		probes.Go(func() error { return s.sweepEntry(ctx, entry, &slow) })
	}
	return probes.Wait()
}

// sweepEntry checks one connection and takes it off the queue, unless it has been deferred to the second pass.
func (s *Service) sweepEntry(ctx context.Context, entry db.SweepQueue, slow *slowProbes) error {
	if slow.defers(entry) {
		return nil
	}
	slowTimer := time.AfterFunc(slowProbe, func() {
		host, organization, reachedLimit := slow.add(entry)
		if reachedLimit {
			// If this fails, the connections in other batches are only checked sooner.
			_ = s.db.DeferToSecondPass(ctx, host, organization)
		}
	})
	defer slowTimer.Stop()

	err := s.checkAndConfirm(ctx, entry.ConnectionID)
	if ctx.Err() != nil || store.Unreachable(err) {
		return errors.Join(err, ctx.Err())
	}
	if err != nil {
		// One connection that cannot be checked must not keep its batch from ever ending.
		s.log.ErrorContext(ctx, "a connection could not be checked", "connection", entry.ConnectionID, "error", err)
	}
	return s.db.MarkSwept(ctx, entry.ConnectionID)
}

// checkAndConfirm checks a connection. If that is the first failure of its server or provider, it checks again after a
// pause, since it takes two failures to begin an outage.
func (s *Service) checkAndConfirm(ctx context.Context, id uuid.UUID) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	failure, err := s.connections.Check(ctx, id)
	if err != nil {
		return ignoreDeleted(err)
	}
	finding := connection.FindingOf(failure)
	if finding != connection.ServerFailing && finding != connection.ProviderFailing {
		return nil
	}
	unconfirmed, err := s.db.HasUnconfirmedFailure(ctx, id)
	if err != nil {
		return fmt.Errorf("count the failed probes: %w", err)
	}
	if !unconfirmed {
		return nil
	}
	time.Sleep(confirmPause)
	_, err = s.connections.Check(ctx, id)
	return ignoreDeleted(err)
}

// ignoreDeleted drops the error of checking a connection that has been deleted.
func ignoreDeleted(err error) error {
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

// onOutageSuspected checks a server in the background, as a sweep would. A failed call proves little by itself, since
// the tool may be at fault. Calls that fail during the check, or just after it, start no other check.
func (s *Service) onOutageSuspected(suspicion connection.OutageSuspected) {
	id := suspicion.ID
	if _, alreadyChecking := s.suspected.LoadOrStore(id, true); alreadyChecking {
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), suspectTimeout)
		defer cancel()
		// If this fails, the next sweep makes up for it.
		_ = s.checkAndConfirm(ctx, id)
		time.AfterFunc(confirmPause, func() { s.suspected.Delete(id) })
	}()
}
