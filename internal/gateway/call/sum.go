package call

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/store"
)

const (
	// sumDelay is how far the sums stay behind the log, whose rows are not committed in the order of their ids.
	sumDelay     = time.Minute
	sumBatchSize = 50_000
	// sumTimeLimit leaves the rest of a long backlog to the next passes.
	sumTimeLimit = 10 * time.Second
	sumRetention = 31 * day
)

// sumCalls adds the calls that have been logged since its last pass to the hourly sums, and deletes those that no chart shows.
func (s *Service) sumCalls(ctx context.Context) error {
	began := time.Now()
	oldest := began.Add(-sumRetention)
	for more := true; more && time.Since(began) < sumTimeLimit; {
		err := s.db.Transact(ctx, func(tx *store.Tx) (err error) {
			more, err = sumNextBatch(ctx, tx, store.FirstID(oldest), store.FirstID(began.Add(-sumDelay)))
			return err
		})
		if err != nil {
			return err
		}
	}
	return s.db.DeleteOldCallSums(ctx, oldest, store.FirstID(oldest))
}

// sumNextBatch sums one batch from the mark on, within a range of ids, and reports whether any of the range is left.
func sumNextBatch(ctx context.Context, tx *store.Tx, first, below uuid.UUID) (more bool, _ error) {
	mark, err := tx.LockSumsMark(ctx)
	if err != nil {
		return false, err
	}
	// The mark never goes back, though the clock of the worker that moved it may be ahead.
	first = laterID(first, mark)
	below = laterID(below, first)
	if end, err := tx.EndOfCallBatch(ctx, first, below, sumBatchSize); err == nil {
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
