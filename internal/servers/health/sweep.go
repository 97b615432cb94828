package health

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/fault"
	"sluice/internal/core/store"
	"sluice/internal/servers/connection"
)

const (
	batchSize     = 64
	probesAtOnce  = 8
	slowAfter     = 5 * time.Second
	confirmPause  = time.Second
	examineWithin = time.Minute
)

// Plan queues every enabled connection of every organization, or for the second pass those that the first set aside. It
// returns the number of batches.
func (s *Service) Plan(ctx context.Context, secondPass bool) (batches int, err error) {
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "sweep"); err != nil {
			return err
		}
		fill := tx.BeginSecondPass
		if !secondPass {
			if err := tx.ClearSweepQueue(ctx); err != nil {
				return err
			}
			fill = tx.FillSweepQueue
		}
		queued, err := fill(ctx, batchSize)
		batches = int(queued+batchSize-1) / batchSize
		return err
	})
	return batches, err
}

// Sweep checks what is left of one batch, so an attempt that follows a crash repeats little.
func (s *Service) Sweep(ctx context.Context, batch int32) error {
	queued, err := s.db.SweepBatch(ctx, batch)
	if err != nil {
		return err
	}
	var probes errgroup.Group
	var slow laggards
	probes.SetLimit(probesAtOnce)
	for _, q := range queued {
		probes.Go(func() error {
			if slow.include(q) {
				return nil
			}
			defer time.AfterFunc(slowAfter, func() {
				if host, organization, enough := slow.add(q); enough {
					// If this fails, they are only checked sooner.
					_ = s.db.DeferToSecondPass(ctx, host, organization)
				}
			}).Stop()
			if err := s.examine(ctx, q.ConnectionID); ctx.Err() != nil || store.Unreachable(err) {
				return errors.Join(err, ctx.Err())
			} else if err != nil {
				// One row that cannot be checked must not keep its batch from ever ending.
				s.log.ErrorContext(ctx, "a connection could not be checked", "connection", q.ConnectionID, "error", err)
			}
			return s.db.MarkSwept(ctx, q.ConnectionID)
		})
	}
	return probes.Wait()
}

// examine checks a connection, and checks it again if that was the first failure of its server or provider.
func (s *Service) examine(ctx context.Context, id uuid.UUID) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	failure, err := s.connections.Check(ctx, id)
	if err != nil {
		return unlessDeleted(err)
	}
	if finding := connection.FindingOf(failure); finding != connection.ServerFailing && finding != connection.ProviderFailing {
		return nil
	}
	if suspect, err := s.db.HasUnconfirmedFailure(ctx, id); !suspect {
		return err
	}
	time.Sleep(confirmPause)
	_, err = s.connections.Check(ctx, id)
	return unlessDeleted(err)
}

func unlessDeleted(err error) error {
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

// onDoubted examines a server as a sweep would. A failed call proves little about it, since the tool may be at fault.
func (s *Service) onDoubted(doubted connection.OutageSuspected) {
	id := doubted.ID
	if _, already := s.doubted.LoadOrStore(id, true); already {
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), examineWithin)
		defer cancel()
		// If this fails, the next sweep makes up for it.
		_ = s.examine(ctx, id)
		time.AfterFunc(confirmPause, func() { s.doubted.Delete(id) })
	}()
}
