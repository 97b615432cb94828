package call

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/google/uuid"

	"sluice/internal/core/inflight"
	"sluice/internal/testkit/assert"
)

func TestARowThatPostgresRefusesFailsAloneAndNoLockHoldsUpAnotherOrganization(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unlocked := make(chan struct{})
		var shared []string
		g := groupCommit[string]{write: func(_ context.Context, rows []string) error {
			if rows[0] == "locked" {
				<-unlocked
			}
			if len(rows) > 1 {
				shared = slices.Clone(rows)
			}
			if slices.Contains(rows, "broken") {
				return errors.New("refused")
			}
			return nil
		}}
		organization := commitGroup{organization: uuid.New()}
		rows := []string{"locked", "a", "broken", "b"}
		failed := make([]bool, len(rows))
		for i, row := range rows {
			go func() { failed[i] = g.commit(organization, row, 1) != nil }()
			synctest.Wait()
		}

		assert.NoError(t, g.commit(commitGroup{organization: uuid.New()}, "another organization's", 1))
		assert.NoError(t, g.commit(organization, "large", inflight.Free+1))
		close(unlocked)
		synctest.Wait()

		assert.Equal(t, "the rows that shared a statement", shared, []string{"a", "broken", "b"})
		assert.Equal(t, "which rows failed", failed, []bool{false, false, true, false})
	})
}
