package store_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/core/store"
)

func TestThoseWhoComeDuringAWriteShareTheNextAndItsError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var batches [][]int
		outcomes, errs := make(chan error), make([]error, 4)
		g := store.NewBatcher(func(_ context.Context, rows []int) error {
			batches = append(batches, slices.Clone(rows))
			return <-outcomes
		})
		for i := range errs {
			go func() { errs[i] = g.Write(i) }()
			synctest.Wait()
		}
		refused := errors.New("refused")
		outcomes <- nil
		outcomes <- refused
		synctest.Wait()

		if diff := cmp.Diff([][]int{{0}, {1, 2, 3}}, batches); diff != "" {
			t.Error(diff)
		}
		if !slices.Equal(errs, []error{nil, refused, refused, refused}) {
			t.Errorf("got %v", errs)
		}
	})
}

func TestOnlyABatchThatFollowsASharedBatchWaitsForMoreRows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var batches [][]int
		firstMayEnd := make(chan struct{})
		g := store.NewBatcher(func(_ context.Context, rows []int) error {
			batches = append(batches, slices.Clone(rows))
			<-firstMayEnd
			return nil
		})
		arrive := func(rows ...int) {
			for _, row := range rows {
				go func() { _ = g.Write(row) }()
				synctest.Wait()
			}
		}
		arrive(0, 1, 2)
		close(firstMayEnd)
		synctest.Wait()
		arrive(3, 4)
		time.Sleep(time.Second)
		arrive(5)
		time.Sleep(time.Second)
		arrive(6, 7)
		if diff := cmp.Diff([][]int{{0}, {1, 2}, {3, 4}, {5}, {6}, {7}}, batches); diff != "" {
			t.Error(diff)
		}
	})
}
