// Package retention deletes the history that is older than the operator wants to keep.
package retention

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sluice/internal/core/feature"
	"sluice/internal/core/store"
)

const (
	// batchSize keeps each transaction small, so that it holds up nothing else.
	batchSize = 2000
	// timePerKind leaves the rest of a long backlog to later passes.
	timePerKind = 50 * time.Second
)

// Feature applies the Retention of the other features, as its own clean-up.
func Feature(database *store.DB, features []feature.Feature) feature.Feature {
	cleanUp := func(ctx context.Context) error {
		var failures []error
		for _, owner := range features {
			for _, kind := range owner.Retention {
				if err := deleteOld(ctx, database, kind); err != nil {
					failures = append(failures, fmt.Errorf("delete the old history of %s: %w", owner.Name, err))
				}
			}
		}
		return errors.Join(failures...)
	}
	return feature.Feature{Name: "retention", CleanUp: cleanUp}
}

func deleteOld(ctx context.Context, database *store.DB, kind feature.Retention) error {
	if kind.Days <= 0 {
		return nil
	}
	began := time.Now()
	before := began.AddDate(0, 0, -kind.Days)
	for time.Since(began) < timePerKind {
		deleted, err := kind.Delete(ctx, database.Queries, before, batchSize)
		if err != nil || deleted < batchSize {
			return err
		}
	}
	return nil
}
