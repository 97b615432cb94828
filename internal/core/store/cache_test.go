package store_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"sluice/internal/core/store"
	"sluice/internal/testkit"
)

// counter is a cache whose value is the number of the load that produced it.
type counter struct {
	*store.Cache[string, int64]
	t     *testing.T
	loads atomic.Int64
}

// newCounter returns once the cache keeps values. It calls during, if there is one, in each load.
func newCounter(t *testing.T, database *store.DB, during func(ctx context.Context, key string) error) *counter {
	c := &counter{t: t}
	c.Cache = store.NewCache(database, func(ctx context.Context, key string) (int64, error) {
		load := c.loads.Add(1)
		if during == nil || key == "warm" {
			return load, nil
		}
		return load, during(ctx, key)
	})
	testkit.Eventually(t, "the cache to keep a value", c.keeps)
	return c
}

func (c *counter) get(key string) int64 {
	value, err := c.Get(c.t.Context(), key)
	if err != nil {
		c.t.Error(err)
	}
	return value
}

func (c *counter) keeps() bool {
	first := c.get("warm")
	return c.get("warm") == first
}

func changeAuthority(t *testing.T, database *store.DB) {
	t.Helper()
	check(t, database.Transact(t.Context(), func(tx *store.Tx) error {
		tx.ChangesAuthority()
		return nil
	}))
}

func TestAChangeOfAuthorityEmptiesCachesHereAtOnceAndElsewhereSoon(t *testing.T) {
	t.Parallel()
	url := testkit.MigratedDatabase(t)
	database := open(t, url)
	here, there := newCounter(t, database, nil), newCounter(t, open(t, url), nil)
	oldHere, oldThere := here.get("key"), there.get("key")

	changeAuthority(t, database)

	if here.get("key") == oldHere {
		t.Error("this process kept its value")
	}
	testkit.Eventually(t, "the other process to load again", func() bool { return there.get("key") != oldThere })
}

func TestALoadThatBeganBeforeAChangeIsNotKept(t *testing.T) {
	t.Parallel()
	database := open(t, testkit.MigratedDatabase(t))
	var changed bool
	cache := newCounter(t, database, func(context.Context, string) error {
		if !changed {
			changed = true
			changeAuthority(t, database)
		}
		return nil
	})
	if stale := cache.get("key"); cache.get("key") == stale {
		t.Error("the stale value was kept")
	}
}

func TestACacheKeepsNoFailure(t *testing.T) {
	t.Parallel()
	failure := errors.New("no such thing")
	cache := newCounter(t, open(t, testkit.MigratedDatabase(t)), func(context.Context, string) error { return failure })
	if _, err := cache.Get(t.Context(), "key"); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	failure = nil
	cache.get("key")
}

func TestASharedLoadOutlivesTheCallerWhoStartedIt(t *testing.T) {
	t.Parallel()
	cache := newCounter(t, open(t, testkit.MigratedDatabase(t)), func(ctx context.Context, _ string) error { return ctx.Err() })
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	testkit.Eventually(t, "a load that a departed caller does not cancel", func() bool {
		_, err := cache.Get(gone, "key")
		return err == nil
	})
}

func TestACacheIsNotBelievedWhileChangesCannotBeSeen(t *testing.T) {
	t.Parallel()
	url := testkit.MigratedDatabase(t)
	cache := newCounter(t, open(t, url), nil)

	execute(t, url, "ALTER TABLE deployment RENAME TO hidden")
	testkit.Eventually(t, "the cache to be bypassed", func() bool { return !cache.keeps() })

	execute(t, url, "ALTER TABLE hidden RENAME TO deployment")
	testkit.Eventually(t, "the cache to be believed again", cache.keeps)
}
