package store

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
)

const (
	loadTimeout = 10 * time.Second
	// evictionInterval is the least time between two passes over a whole cache.
	evictionInterval = time.Second
)

// Cache keeps what was loaded from Postgres until the next change of authority in the organization that it belongs to.
// It keeps no failure, so it grows only with things that exist.
type Cache[K comparable, V any] struct {
	authority      *authority
	load           func(context.Context, K) (V, error)
	organizationOf func(K, V) uuid.UUID

	mu      sync.Mutex
	entries map[K]*cacheEntry[V]
	// evictedAt and evictedClock are the time and the authority's clock at the last eviction.
	evictedAt    time.Time
	evictedClock int64
}

// cacheEntry is one load, which callers share.
type cacheEntry[V any] struct {
	// began is the authority's clock before the load began.
	began int64
	// value loads at its first call.
	value func() (V, error)
	// organization is set once the load has succeeded.
	organization atomic.Pointer[uuid.UUID]
}

// NewCache returns a cache over load. organizationOf says whose changes make an entry stale.
func NewCache[K comparable, V any](
	d *DB, load func(context.Context, K) (V, error), organizationOf func(K, V) uuid.UUID,
) *Cache[K, V] {
	return &Cache[K, V]{
		authority:      &d.authority,
		load:           load,
		organizationOf: organizationOf,
		entries:        map[K]*cacheEntry[V]{},
	}
}

// NewOrganizationCache returns a cache whose keys are organizations.
func NewOrganizationCache[V any](d *DB, load func(context.Context, uuid.UUID) (V, error)) *Cache[uuid.UUID, V] {
	return NewCache(d, load, func(organization uuid.UUID, _ V) uuid.UUID { return organization })
}

// Get returns the value for a key. Callers that miss together share one load, and must not change the value.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	if !c.authority.trusted() {
		return c.loadWithTimeout(ctx, key)
	}
	asked := c.authority.clock.Load()
	for {
		entry := c.entry(ctx, key)
		value, err := entry.value()
		// Whose entry it is may be known only from its value, so an entry is judged after its load.
		sawEveryChange := entry.began >= asked
		if sawEveryChange || (err == nil && !c.isStale(entry)) {
			return value, err
		}
		c.remove(key, entry)
	}
}

// entry returns a key's entry, and adds one if the cache has none.
func (c *Cache[K, V]) entry(ctx context.Context, key K) *cacheEntry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.evictStale()
	if entry, ok := c.entries[key]; ok {
		return entry
	}
	entry := &cacheEntry[V]{began: c.authority.clock.Load()}
	entry.value = sync.OnceValues(func() (V, error) {
		value, err := c.loadWithTimeout(context.WithoutCancel(ctx), key)
		if err != nil {
			c.remove(key, entry)
			return value, err
		}
		entry.organization.Store(new(c.organizationOf(key, value)))
		return value, nil
	})
	c.entries[key] = entry
	return entry
}

// isStale reports whether an entry's organization has changed since its load began. It is false during the load.
func (c *Cache[K, V]) isStale(entry *cacheEntry[V]) bool {
	organization := entry.organization.Load()
	return organization != nil && c.authority.changedSince(*organization, entry.began)
}

// remove drops an entry, unless another has taken its place.
func (c *Cache[K, V]) remove(key K, entry *cacheEntry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[key] == entry {
		delete(c.entries, key)
	}
}

// evictStale frees the stale entries that nobody asks for again, such as a deleted agent's. The caller holds the lock.
func (c *Cache[K, V]) evictStale() {
	clock := c.authority.clock.Load()
	if clock == c.evictedClock || time.Since(c.evictedAt) < evictionInterval {
		return
	}
	c.evictedClock = clock
	c.evictedAt = time.Now()
	maps.DeleteFunc(c.entries, func(_ K, entry *cacheEntry[V]) bool { return c.isStale(entry) })
}

func (c *Cache[K, V]) loadWithTimeout(ctx context.Context, key K) (V, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	return c.load(ctx, key)
}
