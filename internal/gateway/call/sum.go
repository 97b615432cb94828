package call

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/store"
)

const (
	// sumAfter is how far the sums stay behind the log, whose rows are not committed in the order of their ids.
	sumAfter = time.Minute
	sumBatch = 50_000
	// sumFor leaves the rest of a long backlog to the next passes.
	sumFor   = 10 * time.Second
	sumsKept = 31 * day
)

// Sum adds the calls that have been logged since its last pass to the hourly sums, and deletes those that no chart shows.
func (s *Service) Sum(ctx context.Context) error {
	began := time.Now()
	oldest := began.Add(-sumsKept)
	for more := true; more && time.Since(began) < sumFor; {
		err := s.db.Transact(ctx, func(tx *store.Tx) (err error) {
			more, err = sumNext(ctx, tx, store.FirstID(oldest), store.FirstID(began.Add(-sumAfter)))
			return err
		})
		if err != nil {
			return err
		}
	}
	return s.db.DeleteOldCallSums(ctx, oldest, store.FirstID(oldest))
}

// sumNext sums one batch from the mark on, within a range of ids, and reports whether any of the range is left.
func sumNext(ctx context.Context, tx *store.Tx, first, below uuid.UUID) (more bool, _ error) {
	mark, err := tx.LockSumsMark(ctx)
	if err != nil {
		return false, err
	}
	// The mark never goes back, though the clock of the worker that moved it may be ahead.
	first = laterID(first, mark)
	below = laterID(below, first)
	if end, err := tx.EndOfCallBatch(ctx, first, below, sumBatch); err == nil {
		below, more = end, true
	} else if !store.NoRows(err) {
		return false, err
	}
	if err := tx.SumCalls(ctx, first, below); err != nil {
		return false, err
	}
	if err := tx.SumPassedCalls(ctx, below); err != nil {
		return false, err
	}
	return more, tx.MoveSumsMark(ctx, below)
}

func laterID(a, b uuid.UUID) uuid.UUID {
	if slices.Compare(a[:], b[:]) > 0 {
		return a
	}
	return b
}
