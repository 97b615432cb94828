// Package feature defines what a feature hands to the rest of Sluice. Each feature builds one Feature in its feature.go,
// and internal/app keeps the list of them. Housekeeping, retention, key rotation, restore and the export of personal
// data range over that list, and know no feature by name.
package feature

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Feature lists what one feature adds to Sluice. Every field but Name may be left out.
//
// Commands such as sluice restore build no service, and ask a nil service for its Feature. So the method that returns a
// Feature may name its service's methods, but must not call them or read a field. For the same reason, Sealed, Digests
// and Restore hold plain functions.
type Feature struct {
	// Name appears in errors.
	Name string

	// Operations adds the feature's operations to the pipeline.
	Operations func(*op.Pipeline)
	// Subscriptions are the events of other features that this feature acts on.
	Subscriptions []event.Subscription
	// Schedules gives the interval of each workflow that recurs, by the workflow's name. Zero removes its schedule.
	Schedules map[string]time.Duration
	// OpenRows lists the rows that need a running workflow. Housekeeping starts any that is missing.
	OpenRows []OpenRows

	// CleanUp runs every five minutes. It deletes what has expired.
	CleanUp func(context.Context) error
	// Retention deletes the history that is older than the operator wants to keep.
	Retention []Retention

	// Sealed lists every column in which the feature stores values that the vault has sealed.
	Sealed []SealedColumn
	// Digests lists the columns of keyed digests that an earlier release stored as plain hashes.
	Digests []DigestColumn

	// PersonalData is the feature's part of GET /me/export.
	PersonalData *PersonalData
	// Restore is what a restore from a backup must do to the feature's rows.
	Restore Restore
}

// OpenRows finds the rows that a workflow still has work to do for.
type OpenRows struct {
	Workflow string
	// List returns at most limit ids that are greater than after, in ascending order.
	List func(q *db.Queries, ctx context.Context, after uuid.UUID, limit int32) ([]uuid.UUID, error)
}

// Retention is one kind of history, and how long it is kept.
type Retention struct {
	// Days is zero to keep the history for ever.
	Days int
	// Delete deletes at most limit rows that are older than before, and returns their number.
	Delete func(ctx context.Context, q *db.Queries, before time.Time, limit int32) (int64, error)
}
