package worker

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	batchSize     = 64
	parallelSends = 8
	// relayEvery picks up what a dead process, or an outage, left in the outbox.
	relayEvery     = time.Second
	requestTimeout = 10 * time.Second
	// batchTimeout is less than the pause at which Postgres ends a transaction.
	batchTimeout = 8 * time.Second
)

// Relay delivers the outbox to Temporal until ctx ends. Any number of processes may relay at once.
func (t *Temporal) Relay(ctx context.Context, database *store.DB) {
	ticks := time.Tick(relayEvery)
	wasFailing := false
	for {
		full, err := t.relayBatch(ctx, database)
		if err != nil && !wasFailing && ctx.Err() == nil {
			t.log.Warn("workflows cannot be woken for now; their messages are kept", "error", err)
		}
		wasFailing = err != nil
		if full && err == nil {
			continue
		}
		select {
		case <-ctx.Done():
			return
		case <-database.Outboxed():
		case <-ticks:
		}
	}
}

// relayBatch delivers one batch, and reports whether it was full. A message that is delivered twice does no harm.
func (t *Temporal) relayBatch(ctx context.Context, database *store.DB) (full bool, err error) {
	var deliveryError error
	err = database.Transact(ctx, func(tx *store.Tx) error {
		rows, err := tx.ClaimOutbox(ctx, batchSize)
		if err != nil || len(rows) == 0 {
			return err
		}
		full = len(rows) == batchSize
		var delivered []int64
		delivered, deliveryError = t.deliver(ctx, rows)
		return tx.DeleteFromOutbox(ctx, delivered)
	})
	return full, errors.Join(deliveryError, err)
}

// deliver sends messages until one fails, and returns the ids of those that arrived.
func (t *Temporal) deliver(ctx context.Context, rows []db.Outbox) ([]int64, error) {
	ctx, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	sends, ctx := errgroup.WithContext(ctx)
	sends.SetLimit(parallelSends)
	delivered := make([]int64, len(rows))
	for i, row := range rows {
		sends.Go(func() error {
			if err := t.wake(ctx, flow.Message{Workflow: row.Workflow, Subject: row.Subject}); err != nil {
				return err
			}
			delivered[i] = row.ID
			return nil
		})
	}
	err := sends.Wait()
	return slices.DeleteFunc(delivered, func(id int64) bool { return id == 0 }), err
}

func (t *Temporal) wake(ctx context.Context, m flow.Message) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := t.client.SignalWithStartWorkflow(ctx, m.WorkflowID(), flow.Wake, nil,
		client.StartWorkflowOptions{TaskQueue: t.queue}, m.Workflow, m.Subject)
	return err
}
