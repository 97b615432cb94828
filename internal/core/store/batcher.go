package store

import (
	"context"
	"sync"
	"time"
)

// batchPatience bounds one statement of a Batcher.
const batchPatience = 10 * time.Second

// Batcher writes the rows of those who come while a statement is under way in one statement after it. A lone caller waits
// for nobody, and many share a commit.
type Batcher[Row any] struct {
	write func(context.Context, []Row) error

	mu sync.Mutex
	// next still takes rows, and last is the latest to have been begun.
	next, last *batch[Row]
}

type batch[Row any] struct {
	rows []Row
	err  error
	done chan struct{}
}

// NewBatcher returns one over write, which never runs twice at once.
func NewBatcher[Row any](write func(context.Context, []Row) error) *Batcher[Row] {
	return &Batcher[Row]{write: write}
}

// Write returns once the row's statement has ended. It takes no context, since nobody may give up for the others.
func (g *Batcher[Row]) Write(row Row) error {
	g.mu.Lock()
	b, before, leads := g.next, g.last, g.next == nil
	if leads {
		b = &batch[Row]{done: make(chan struct{})}
		g.next, g.last = b, b
	}
	b.rows = append(b.rows, row)
	g.mu.Unlock()
	if !leads {
		<-b.done
		return b.err
	}

	defer close(b.done)
	if before != nil {
		<-before.done
	}
	g.mu.Lock()
	g.next = nil
	g.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), batchPatience)
	defer cancel()
	b.err = g.write(ctx, b.rows)
	return b.err
}
