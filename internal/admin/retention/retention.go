// Package retention deletes the history that is older than the operator wants to keep.
package retention

import (
	"context"
	"errors"
	"time"

	"sluice/internal/core/store"
)

const (
	batch = 2000
	// timeEach leaves the rest of a long backlog to the next passes.
	timeEach = 10 * time.Second
)

// Days is how long each kind is kept. Zero is for ever.
type Days struct{ Calls, Conversations, Audit, Research int }

// Keeper applies them.
type Keeper struct {
	db   *store.DB
	days Days
}

// New returns a keeper.
func New(database *store.DB, days Days) *Keeper { return &Keeper{database, days} }

// Tidy deletes in small transactions, so that it holds up nothing else.
func (k *Keeper) Tidy(ctx context.Context) error {
	return errors.Join(
		trim(k.days.Calls, func(before time.Time) (int64, error) {
			return k.db.DeleteOldCalls(ctx, store.FirstID(before), before, batch)
		}),
		trim(k.days.Audit, func(before time.Time) (int64, error) {
			return k.db.DeleteOldAuditEvents(ctx, store.FirstID(before), before, batch)
		}),
		trim(k.days.Research, func(before time.Time) (int64, error) {
			return k.db.ForgetOldResearchLeads(ctx, store.FirstID(before), batch)
		}),
		trim(k.days.Research, func(before time.Time) (int64, error) {
			return k.db.DeleteOldResearchJobs(ctx, store.FirstID(before), before, batch)
		}),
		trim(k.days.Conversations, func(before time.Time) (int64, error) {
			return k.db.DeleteOldConversations(ctx, before, store.FirstID(before), batch)
		}),
	)
}

func trim(days int, deleteSome func(before time.Time) (int64, error)) error {
	for began := time.Now(); days > 0 && time.Since(began) < timeEach; {
		if deleted, err := deleteSome(began.AddDate(0, 0, -days)); deleted < batch {
			return err
		}
	}
	return nil
}
