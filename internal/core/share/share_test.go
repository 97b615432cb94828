package share_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"sluice/internal/core/share"
)

func TestAKeyHoldsNoMoreThanItsShare(t *testing.T) {
	t.Parallel()
	limit := share.New(2)
	busy, other := uuid.New(), uuid.New()

	release, ok := limit.TryTake(busy)
	require.True(t, ok)
	_, ok = limit.TryTake(busy)
	require.True(t, ok)
	_, ok = limit.TryTake(busy)
	require.False(t, ok, "the share is used up")
	_, ok = limit.TryTake(other)
	require.True(t, ok, "each key has its own share")

	release()
	release()
	_, ok = limit.TryTake(busy)
	require.True(t, ok, "a released slot is free again")
	_, ok = limit.TryTake(busy)
	require.False(t, ok, "releasing a slot twice frees one slot")
}
