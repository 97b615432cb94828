package share_test

import (
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/share"
	"sluice/internal/testkit/assert"
)

func TestAKeyHoldsNoMoreThanItsShare(t *testing.T) {
	t.Parallel()
	limit := share.New(2)
	busy, other := uuid.New(), uuid.New()

	release, ok := limit.TryTake(busy)
	if !ok {
		t.Fatal("the first slot was refused")
	}
	_, ok = limit.TryTake(busy)
	assert.Equal(t, "whether the second slot is free", ok, true)
	_, ok = limit.TryTake(busy)
	assert.Equal(t, "whether a used-up share has a slot", ok, false)
	_, ok = limit.TryTake(other)
	assert.Equal(t, "whether another key has its own share", ok, true)

	release()
	release()
	_, ok = limit.TryTake(busy)
	assert.Equal(t, "whether a released slot is free again", ok, true)
	_, ok = limit.TryTake(busy)
	assert.Equal(t, "whether releasing a slot twice frees a second slot", ok, false)
}
