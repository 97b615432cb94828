package store_test

import (
	"context"
	"testing"
	"testing/synctest"

	"sluice/internal/core/store"
)

func TestAnAttemptThatRunsOutOfTimeIsRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		attempts := 0
		err := store.RetryWhileDatabaseDown(t.Context(), nil, func(ctx context.Context) error {
			attempts++
			if attempts == 3 {
				return nil
			}
			<-ctx.Done()
			return ctx.Err()
		})
		if err != nil || attempts != 3 {
			t.Errorf("got %v after %d attempts, want success at the third", err, attempts)
		}
	})
}
