package check

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/org/notify"
	"sluice/internal/servers/catalog"
)

const (
	batchSize               = 128
	maxConcurrentHandshakes = 32
	// offlineThreshold is how many servers must fail, with none answering, before the fault is taken to be in Sluice's
	// own network.
	offlineThreshold = 20
)

// CheckBatch contacts the next servers that have no finding yet, and reports whether more may be left.
func (s *Service) CheckBatch(ctx context.Context, id uuid.UUID) (more bool, err error) {
	_, isRunning, err := s.findRunning(ctx, id)
	if err != nil || !isRunning {
		return false, err
	}
	entries, err := s.db.NextToCheck(ctx, batchSize)
	if err != nil {
		return false, fmt.Errorf("list the next entries to check: %w", err)
	}
	var handshakes errgroup.Group
	handshakes.SetLimit(maxConcurrentHandshakes)
	for _, entry := range entries {
		handshakes.Go(func() error {
			finding := s.checkEntry(ctx, entry)
			return s.db.RecordFinding(ctx, finding)
		})
	}
	if err := handshakes.Wait(); err != nil {
		return false, fmt.Errorf("store a finding: %w", err)
	}
	return len(entries) == batchSize, nil
}

// Publish ends a check, and copies its findings to the catalog's entries. If Sluice seems to be offline, the check
// fails and the catalog stays as it is.
func (s *Service) Publish(ctx context.Context, id uuid.UUID) error {
	check, isRunning, err := s.findRunning(ctx, id)
	if err != nil || !isRunning {
		return err
	}
	if seemsOffline(check) {
		return s.fail(ctx, id, i18n.New("check.offline"))
	}
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		ended, err := tx.EndCheck(ctx, Succeeded, i18n.Message{}, id)
		if err != nil {
			return fmt.Errorf("end the check: %w", err)
		}
		if ended == 0 {
			// Another attempt has ended the check.
			return nil
		}
		return tx.ApplyFindings(ctx)
	})
}

// GiveUp ends a check whose step keeps failing in Sluice itself.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	return s.fail(ctx, id, i18n.New("check.given_up"))
}

// fail ends a check that is still running, and tells the deployment's administrator.
func (s *Service) fail(ctx context.Context, id uuid.UUID, reason i18n.Message) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		ended, err := tx.EndCheck(ctx, Failed, reason, id)
		if err != nil {
			return fmt.Errorf("end the check: %w", err)
		}
		if ended == 0 || s.notices == nil {
			return nil
		}
		return s.notices.SendToDeploymentAdmins(ctx, tx, notify.Notice{
			Kind:  notify.WorkFailed,
			Title: i18n.New("check.failed_title"),
			Body:  reason,
			Path:  catalog.UpkeepPath,
		})
	})
}

// findRunning returns a check, unless it has ended or a later check has replaced it.
func (s *Service) findRunning(ctx context.Context, id uuid.UUID) (check CatalogCheck, isRunning bool, err error) {
	check, err = s.Latest(ctx)
	if fault.Is(err, fault.NotFound) {
		return CatalogCheck{}, false, nil
	}
	if err != nil {
		return CatalogCheck{}, false, err
	}
	return check, check.ID == id && check.Status == Running, nil
}

// seemsOffline reports whether a check contacted many servers, and none of them answered.
func seemsOffline(check CatalogCheck) bool {
	var answered, unanswered int64
	for outcome, count := range check.Outcomes {
		switch {
		case outcome.Answered():
			answered += count
		case outcome != catalog.Duplicate:
			unanswered += count
		}
	}
	return answered == 0 && unanswered >= offlineThreshold
}
