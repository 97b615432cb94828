package store

import (
	"time"

	"sluice/internal/core/store/db"
)

// Pool lets a test run statements of its own the way that the generated queries do.
func (d *DB) Pool() db.DBTX { return d.pool }

// SetSnapshot makes the next poll ask for the changes since a snapshot.
func (d *DB) SetSnapshot(snapshot string) { d.authority.snapshot.Store(&snapshot) }

// Len counts the entries, stale or not.
func (c *Cache[K, V]) Len() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.entries)
}

// StopPolling leaves it to the test to call RefreshCaches. The caches stay trusted.
func (d *DB) StopPolling() {
	d.stop()
	d.stopped.Wait()
	d.authority.trustedUntil.Store(new(time.Now().Add(time.Hour)))
}
