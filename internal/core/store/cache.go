package store

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const (
	authorityPollInterval = 250 * time.Millisecond
	// cacheTrustPeriod is how long caches are used after a successful poll, and so how long a revocation can go unseen.
	cacheTrustPeriod = time.Second
	loadTimeout      = 10 * time.Second
)

// authority tells the caches whether they are still valid. Postgres holds one version number that rises with every
// change to who may call what (see [Tx.ChangesAuthority]), and each process polls it.
type authority struct {
	// epoch rises whenever this process learns of a change. A cache drops its entries when it sees a new epoch.
	epoch atomic.Int64
	// versionPlusOne is the version that was read last, plus one, so that zero means none.
	versionPlusOne atomic.Int64
	// trustedUntil is when the caches stop being used, unless another poll succeeds.
	trustedUntil atomic.Pointer[time.Time]
}

func (a *authority) trusted() bool {
	until := a.trustedUntil.Load()
	return until != nil && time.Now().Before(*until)
}

// RefreshCaches empties every Cache if any process has changed authority, without waiting for the next poll.
func (d *DB) RefreshCaches(ctx context.Context) error {
	version, err := d.AuthorityVersion(ctx)
	if err != nil {
		return fmt.Errorf("read the version of authority: %w", err)
	}
	if d.authority.versionPlusOne.Load() != version+1 {
		d.authority.epoch.Add(1)
		d.authority.versionPlusOne.Store(version + 1)
	}
	return nil
}

func (d *DB) pollAuthority(ctx context.Context) {
	ticks := time.Tick(authorityPollInterval)
	for {
		// The period counts from before the query, since the answer may be that old.
		trustedUntil := time.Now().Add(cacheTrustPeriod)
		err := runWithTimeout(ctx, loadTimeout, d.RefreshCaches)
		if err == nil {
			d.authority.trustedUntil.Store(&trustedUntil)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

// Cache keeps what was loaded from Postgres until the next change of authority. It keeps no failure, so it grows only
// with things that exist.
type Cache[K comparable, V any] struct {
	authority *authority
	load      func(context.Context, K) (V, error)

	mu      sync.Mutex
	epoch   int64
	entries map[K]func() (V, error)
}

// NewCache returns a cache over load.
func NewCache[K comparable, V any](d *DB, load func(context.Context, K) (V, error)) *Cache[K, V] {
	return &Cache[K, V]{authority: &d.authority, load: load}
}

// Get returns the value for a key. Callers that miss together share one load, and must not change the value.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	if !c.authority.trusted() {
		return c.loadWithTimeout(ctx, key)
	}
	load := c.entry(ctx, key)
	return load()
}

// entry returns the function that gives a key's value, and adds one if the cache has none. It loads at its first call.
func (c *Cache[K, V]) entry(ctx context.Context, key K) func() (V, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A load that began before a change belongs to the map that is dropped here.
	if epoch := c.authority.epoch.Load(); epoch != c.epoch {
		c.epoch = epoch
		c.entries = map[K]func() (V, error){}
	}
	entries := c.entries
	if entry, ok := entries[key]; ok {
		return entry
	}
	entries[key] = sync.OnceValues(func() (V, error) {
		value, err := c.loadWithTimeout(context.WithoutCancel(ctx), key)
		if err != nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(entries, key)
		}
		return value, err
	})
	return entries[key]
}

func (c *Cache[K, V]) loadWithTimeout(ctx context.Context, key K) (V, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	return c.load(ctx, key)
}
