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
)

const (
	relayBatch = 64
	relayWidth = 8
	// relayEvery picks up what a dead process, or an outage, left in the outbox.
	relayEvery     = time.Second
	requestTimeout = 10 * time.Second
	// batchTimeout is less than the pause at which Postgres ends a transaction.
	batchTimeout = 8 * time.Second
)

// Relay delivers the outbox to Temporal until ctx ends. Any number of processes may relay at once.
func (t *Temporal) Relay(ctx context.Context, database *store.DB) {
	failing := false
	for ticks := time.Tick(relayEvery); ; {
		full, err := t.relay(ctx, database)
		if err != nil && !failing && ctx.Err() == nil {
			t.log.Warn("workflows cannot be woken for now; their messages are kept", "error", err)
		}
		if failing = err != nil; full && !failing {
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

// relay delivers one batch, and reports whether it was full. A message that is delivered twice does no harm.
func (t *Temporal) relay(ctx context.Context, database *store.DB) (full bool, err error) {
	var undelivered error
	err = database.Transact(ctx, func(tx *store.Tx) error {
		rows, err := tx.ClaimOutbox(ctx, relayBatch)
		if err != nil || len(rows) == 0 {
			return err
		}
		full = len(rows) == relayBatch
		delivered := make([]int64, len(rows))
		batch, cancel := context.WithTimeout(ctx, batchTimeout)
		defer cancel()
		sends, sending := errgroup.WithContext(batch)
		sends.SetLimit(relayWidth)
		for i, row := range rows {
			sends.Go(func() error {
				err := t.wake(sending, flow.Message{Workflow: row.Workflow, Subject: row.Subject})
				if err == nil {
					delivered[i] = row.ID
				}
				return err
			})
		}
		undelivered = sends.Wait()
		return tx.DeleteFromOutbox(ctx, slices.DeleteFunc(delivered, func(id int64) bool { return id == 0 }))
	})
	return full, errors.Join(undelivered, err)
}

func (t *Temporal) wake(ctx context.Context, m flow.Message) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := t.client.SignalWithStartWorkflow(ctx, m.WorkflowID(), flow.Wake, nil,
		client.StartWorkflowOptions{TaskQueue: t.queue}, m.Workflow, m.Subject)
	return err
}
