// Package share keeps one owner, such as an organization, from taking all of a process's slots for a kind of work.
package share

import (
	"sync"

	"github.com/google/uuid"
)

// Limit counts the work that is under way in this process, by the key of its owner. It is safe for concurrent use.
type Limit struct {
	perKey int

	mu    sync.Mutex
	taken map[uuid.UUID]int
}

// New returns a Limit that lets each key hold perKey slots at a time.
func New(perKey int) *Limit {
	return &Limit{perKey: perKey, taken: map[uuid.UUID]int{}}
}

// TryTake takes a slot for key, unless key holds its whole share. It never waits, so that the caller can wait where
// waiting holds no slot. If ok is true, the caller must call release, which may be called more than once.
func (l *Limit) TryTake(key uuid.UUID) (release func(), ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.taken[key] >= l.perKey {
		return nil, false
	}
	l.taken[key]++
	return sync.OnceFunc(func() { l.release(key) }), true
}

func (l *Limit) release(key uuid.UUID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.taken[key]--
	if l.taken[key] == 0 {
		delete(l.taken, key)
	}
}
