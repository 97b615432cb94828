package inflight

import (
	"context"
	"slices"
	"sync/atomic"
)

// Account is what one request holds of a budget. It is safe for concurrent use, and takes no lock while it holds no
// more than [Free].
type Account struct {
	budget  *Budget
	held    atomic.Int64
	holders atomic.Int32
}

// accountKey finds a budget's account in a context.
type accountKey struct{ budget *Budget }

// NewAccount returns an empty account, which must be closed.
func (b *Budget) NewAccount() *Account {
	a := &Account{budget: b}
	a.holders.Store(1)
	return a
}

// Open returns a new account, and a context in which [Budget.Join] finds that account.
func (b *Budget) Open(ctx context.Context) (context.Context, *Account) {
	a := b.NewAccount()
	return a.Attach(ctx), a
}

// Attach returns a context in which [Budget.Join] finds the account.
func (a *Account) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, accountKey{a.budget}, a)
}

// Join returns the context's account, or a new account if the context has none. The caller must close it. What the
// account holds stays counted until its opener and all who joined have closed it.
func (b *Budget) Join(ctx context.Context) *Account {
	a, found := ctx.Value(accountKey{b}).(*Account)
	if !found {
		return b.NewAccount()
	}
	a.holders.Add(1)
	return a
}

// Close ends one use of the account. The last use gives all of its room back.
func (a *Account) Close() {
	if a.holders.Add(-1) > 0 {
		return
	}
	held := a.Held()
	a.Release(held)
	collectInBackground(held)
}

// Held is how many bytes the account holds.
func (a *Account) Held() int64 { return a.held.Load() }

// TryTake takes room for more bytes, and reports false if there is none now.
func (a *Account) TryTake(bytes int64) bool {
	if a.changeWithinFree(bytes) {
		return true
	}
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	return a.budget.growLocked(a, bytes)
}

// Take waits for room for more bytes. If ctx ends first, it takes nothing and returns the cause.
func (a *Account) Take(ctx context.Context, bytes int64) error {
	return a.TakeInTurn(ctx, "", bytes)
}

// TakeInTurn is [Account.Take] on behalf of a party, such as a server or a caller. Parties take turns, so that one
// party's long queue does not delay all the others.
func (a *Account) TakeInTurn(ctx context.Context, party string, bytes int64) error {
	if a.TryTake(bytes) {
		return nil
	}
	b := a.budget
	w := &waiter{account: a, bytes: bytes, granted: make(chan struct{}), party: party}
	b.mu.Lock()
	b.enqueueLocked(w)
	b.grantLocked() // Room may have come free since the try.
	b.mu.Unlock()

	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	position := slices.Index(b.waiters, w)
	if position < 0 {
		return nil // It was granted at the last moment.
	}
	b.waiters = slices.Delete(b.waiters, position, position+1)
	return context.Cause(ctx)
}

// Release gives back room that was taken.
func (a *Account) Release(bytes int64) {
	if a.changeWithinFree(-bytes) {
		return
	}
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changeLocked(a, -min(bytes, a.Held()))
	b.grantLocked()
}

// Move hands bytes over to another account of the same budget. It never waits, since the bytes are in memory already.
func (a *Account) Move(bytes int64, to *Account) {
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changeLocked(a, -bytes)
	b.changeLocked(to, bytes)
	b.grantLocked()
}

// changeWithinFree changes the account without the budget's lock, if it holds at most [Free] bytes both before and
// after. Otherwise it changes nothing and reports false.
func (a *Account) changeWithinFree(change int64) bool {
	for {
		held := a.held.Load()
		if max(held, held+change) > Free {
			return false
		}
		if a.held.CompareAndSwap(held, max(held+change, 0)) {
			return true
		}
	}
}
