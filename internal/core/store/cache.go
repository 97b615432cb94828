package store

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	authorityPoll = 250 * time.Millisecond
	// authorityTrust is how long caches are believed after a good poll, and so how long a revocation can go unseen.
	authorityTrust = time.Second
	loadTimeout    = 10 * time.Second
)

// authority tells caches whether what they hold may still be believed.
type authority struct {
	// epoch rises whenever this process learns of a change.
	epoch atomic.Int64
	// seen is one more than the version that was read last.
	seen         atomic.Int64
	trustedUntil atomic.Pointer[time.Time]
}

func (a *authority) trusted() bool {
	until := a.trustedUntil.Load()
	return until != nil && time.Now().Before(*until)
}

// CatchUp empties every Cache if any process has changed authority, without waiting for the next poll.
func (d *DB) CatchUp(ctx context.Context) error {
	version, err := d.AuthorityVersion(ctx)
	if err == nil && d.authority.seen.Load() != version+1 {
		d.authority.epoch.Add(1)
		d.authority.seen.Store(version + 1)
	}
	return err
}

func (d *DB) pollAuthority(ctx context.Context) {
	for ticks := time.Tick(authorityPoll); ; {
		until := time.Now().Add(authorityTrust)
		poll, cancel := context.WithTimeout(ctx, loadTimeout)
		err := d.CatchUp(poll)
		cancel()
		if err == nil {
			d.authority.trustedUntil.Store(&until)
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
		return c.loadFor(ctx, key)
	}
	c.mu.Lock()
	// A load that began before a change belongs to the map that is dropped here.
	if epoch := c.authority.epoch.Load(); epoch != c.epoch {
		c.epoch, c.entries = epoch, map[K]func() (V, error){}
	}
	entries := c.entries
	entry, ok := entries[key]
	if !ok {
		entry = sync.OnceValues(func() (V, error) {
			value, err := c.loadFor(context.WithoutCancel(ctx), key)
			if err != nil {
				c.mu.Lock()
				defer c.mu.Unlock()
				delete(entries, key)
			}
			return value, err
		})
		entries[key] = entry
	}
	c.mu.Unlock()
	return entry()
}

func (c *Cache[K, V]) loadFor(ctx context.Context, key K) (V, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	return c.load(ctx, key)
}
