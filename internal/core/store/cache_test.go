package store_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// organizationOf gives each key an organization of its own.
func organizationOf(key string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(key)) }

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
	}, func(key string, _ int64) uuid.UUID { return organizationOf(key) })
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

// reloads reports whether a key's value differs from an earlier one. A slow machine can make a cache distrust itself
// for a moment, so the value counts only once the cache gives it twice.
func (c *counter) reloads(key string, earlier int64) bool { return c.kept(key) != earlier }

// kept returns the value that the cache keeps for a key.
func (c *counter) kept(key string) (value int64) {
	testkit.Eventually(c.t, "the cache to keep "+key, func() bool {
		value = c.get(key)
		return c.get(key) == value
	})
	return value
}

// openWithoutPolls opens a database that learns of other processes' changes only through RefreshCaches.
func openWithoutPolls(t *testing.T, url string) *store.DB {
	t.Helper()
	database := open(t, url)
	database.StopPolling()
	check(t, database.RefreshCaches(t.Context()))
	return database
}

func commit(t *testing.T, database *store.DB, declare func(*store.Tx)) {
	t.Helper()
	check(t, database.Transact(t.Context(), func(tx *store.Tx) error {
		declare(tx)
		return nil
	}))
}

func changeAuthority(t *testing.T, database *store.DB) {
	t.Helper()
	commit(t, database, func(tx *store.Tx) { tx.ChangesAuthority(organizationOf("key")) })
}

func TestAChangeOfAuthorityEmptiesCachesHereAtOnceAndElsewhereSoon(t *testing.T) {
	t.Parallel()
	url := testkit.MigratedDatabase(t)
	database := open(t, url)
	here, there := newCounter(t, database, nil), newCounter(t, open(t, url), nil)
	oldHere, oldThere := here.kept("key"), there.kept("key")

	changeAuthority(t, database)

	if here.get("key") == oldHere {
		t.Error("this process kept its value")
	}
	testkit.Eventually(t, "the other process to load again", func() bool { return there.reloads("key", oldThere) })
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

	execute(t, url, "ALTER TABLE authority_changes RENAME TO hidden")
	testkit.Eventually(t, "the cache to be bypassed", func() bool { return !cache.keeps() })

	execute(t, url, "ALTER TABLE hidden RENAME TO authority_changes")
	testkit.Eventually(t, "the cache to be believed again", cache.keeps)
}

func TestAChangeReloadsOnlyTheOrganizationsThatItConcerns(t *testing.T) {
	t.Parallel()
	url := testkit.MigratedDatabase(t)
	person := uuid.New()
	execute(t, url, fmt.Sprintf(`
		INSERT INTO organizations (id, name) VALUES ('%[1]s', 'First'), ('%[2]s', 'Second');
		INSERT INTO users (id, email, password_hash) VALUES ('%[3]s', 'ada@example.com', '');
		INSERT INTO memberships (organization_id, user_id, role) VALUES ('%[1]s', '%[3]s', 'owner'), ('%[2]s', '%[3]s', 'owner')`,
		organizationOf("first"), organizationOf("second"), person))
	here, there := openWithoutPolls(t, url), openWithoutPolls(t, url)
	caches := []*counter{newCounter(t, here, nil), newCounter(t, there, nil)}
	keys := []string{"first", "second", "third"}

	for _, test := range []struct {
		name    string
		declare func(*store.Tx)
		want    []string
	}{
		{"an organization", func(tx *store.Tx) { tx.ChangesAuthority(organizationOf("first")) }, keys[:1]},
		{"a person", func(tx *store.Tx) { tx.ChangesAuthorityOfPerson(person) }, keys[:2]},
		{"everyone", (*store.Tx).ChangesAuthorityEverywhere, keys},
		{"nobody", func(*store.Tx) {}, nil},
	} {
		check(t, here.RefreshCaches(t.Context()))
		before := []map[string]int64{{}, {}}
		for i, cache := range caches {
			for _, key := range keys {
				before[i][key] = cache.kept(key)
			}
		}
		commit(t, here, test.declare)
		check(t, there.RefreshCaches(t.Context()))
		for i, cache := range caches {
			var reloaded []string
			for _, key := range keys {
				if cache.reloads(key, before[i][key]) {
					reloaded = append(reloaded, key)
				}
			}
			assert.Equal(t, fmt.Sprintf("what process %d reloaded for %s", i, test.name), reloaded, test.want)
		}
	}
}

func TestASlowCommitHoldsUpNoOtherOrganizationAndIsNotMissed(t *testing.T) {
	t.Parallel()
	url := testkit.MigratedDatabase(t)
	here, there := openWithoutPolls(t, url), openWithoutPolls(t, url)
	cache := newCounter(t, there, nil)
	before := cache.kept("slow")

	check(t, here.Transact(t.Context(), func(tx *store.Tx) error {
		check(t, tx.RecordAuthorityChanges(t.Context(), []uuid.UUID{organizationOf("slow")}))
		// This transaction has the lower id, and commits after the poll has seen the higher one.
		changeAuthority(t, here)
		return there.RefreshCaches(t.Context())
	}))

	check(t, there.RefreshCaches(t.Context()))
	assert.Equal(t, "whether the entry was loaded again", cache.reloads("slow", before), true)
}

func TestAChangeFromARestoredBackupIsNotNewAtEveryPoll(t *testing.T) {
	t.Parallel()
	url := testkit.MigratedDatabase(t)
	execute(t, url, fmt.Sprintf("INSERT INTO authority_changes VALUES ('%s', '9000000000000')", organizationOf("key")))
	database := openWithoutPolls(t, url)
	cache := newCounter(t, database, nil)
	before := cache.kept("key")
	check(t, database.RefreshCaches(t.Context()))
	assert.Equal(t, "whether the entry was loaded again", cache.reloads("key", before), false)
}

func TestAPostgresThatIsBehindMakesEveryEntryStale(t *testing.T) {
	t.Parallel()
	database := openWithoutPolls(t, testkit.MigratedDatabase(t))
	cache := newCounter(t, database, nil)
	before := cache.kept("key")
	database.SetSnapshot("9000000000001:9000000000001:")
	check(t, database.RefreshCaches(t.Context()))
	assert.Equal(t, "whether the entry was loaded again", cache.reloads("key", before), true)
}

func TestACallerWhoAsksAfterAChangeDoesNotShareAnEarlierLoad(t *testing.T) {
	t.Parallel()
	database := openWithoutPolls(t, testkit.MigratedDatabase(t))
	loading, release := make(chan struct{}), make(chan struct{})
	var blocked atomic.Bool
	cache := newCounter(t, database, func(context.Context, string) error {
		if !blocked.Swap(true) {
			close(loading)
			<-release
		}
		return nil
	})
	early, late := make(chan int64, 1), make(chan int64, 1)
	go func() { early <- cache.get("key") }()
	testkit.Receive(t, "the first load", loading)
	changeAuthority(t, database)
	go func() { late <- cache.get("key") }()
	close(release)
	if testkit.Receive(t, "the early value", early) == testkit.Receive(t, "the late value", late) {
		t.Error("the late caller got what was loaded before the change")
	}
}

func TestAStaleEntryThatNobodyAsksForIsFreed(t *testing.T) {
	t.Parallel()
	database := openWithoutPolls(t, testkit.MigratedDatabase(t))
	cache := newCounter(t, database, nil)
	cache.kept("key")
	assert.Equal(t, "the number of entries", cache.Len(), 2)
	changeAuthority(t, database)
	testkit.Eventually(t, "the entry to be freed", func() bool { return cache.keeps() && cache.Len() == 1 })
}
