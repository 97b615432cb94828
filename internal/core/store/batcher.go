package store

import (
	"context"
	"sync"
	"time"
)

const (
	// batchTimeout bounds one statement of a Batcher.
	batchTimeout = 10 * time.Second
	// gatherTime is how long a batch stays open for more rows after a batch that was shared. Most of a statement's cost
	// does not depend on its rows, so under load it pays to wait.
	gatherTime = time.Millisecond
)

// Batcher is a group commit. Rows that arrive while a statement is running are collected, and written together by the
// next statement. A lone caller waits for nobody, and many callers share one commit.
type Batcher[Row any] struct {
	write func(context.Context, []Row) error

	mu sync.Mutex
	// filling is the batch that still takes rows, or nil.
	filling *batch[Row]
	// newest is the batch that the next one must wait for.
	newest *batch[Row]
}

type batch[Row any] struct {
	rows      []Row
	err       error
	wasShared bool
	done      chan struct{}
}

// NewBatcher returns a batcher that stores its rows with write. Two calls of write never overlap.
func NewBatcher[Row any](write func(context.Context, []Row) error) *Batcher[Row] {
	return &Batcher[Row]{write: write}
}

// Write returns once the row's statement has ended. It takes no context, since one caller must not cancel the
// statement that the others share.
func (b *Batcher[Row]) Write(row Row) error {
	b.mu.Lock()
	if joined := b.filling; joined != nil {
		joined.rows = append(joined.rows, row)
		b.mu.Unlock()
		<-joined.done
		return joined.err
	}
	// The caller who starts a batch also writes it.
	own := &batch[Row]{rows: []Row{row}, done: make(chan struct{})}
	previous := b.newest
	b.filling = own
	b.newest = own
	b.mu.Unlock()
	defer close(own.done)

	if previous != nil {
		<-previous.done
		if previous.wasShared {
			time.Sleep(gatherTime)
		}
	}
	b.mu.Lock()
	b.filling = nil
	b.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	own.err = b.write(ctx, own.rows)
	own.wasShared = len(own.rows) > 1
	// The batch stays in memory until the next one begins, and its rows may be large.
	own.rows = nil
	return own.err
}
