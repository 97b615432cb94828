package keyring

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/feature"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

const maxExamples = 5

// Tally counts sealed values by whether the master key opens them.
type Tally struct {
	Readable, Unreadable int
	examples             []string
}

// count adds a value, given the error of opening it.
func (t *Tally) count(value sealedValue, err error) {
	if err == nil {
		t.Readable++
		return
	}
	t.Unreadable++
	if len(t.examples) < maxExamples {
		t.examples = append(t.examples, fmt.Sprintf("%s of %s", value.place.Field, value.place.Row))
	}
}

// Examples names the first few values that did not open.
func (t Tally) Examples() string { return strings.Join(t.examples, ", ") }

// Check tries a key on every sealed value.
func (k *Keyring) Check(ctx context.Context, conn *pgx.Conn, key vault.Key) (tally Tally, err error) {
	secrets := vault.New(key)
	checkPage := func(page []sealedValue) error { //nolint:unparam // forEachPage takes a function that may fail.
		for _, value := range page {
			tally.count(value, secrets.Check(value.place, value.head))
		}
		return nil
	}
	err = pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		for _, column := range k.columns {
			if err := forEachPage(ctx, tx, column, checkPage); err != nil {
				return fmt.Errorf("%s: %w", column, err)
			}
		}
		return nil
	})
	return tally, err
}

// Rotate moves every sealed value from one master key to the next, in a transaction of store.TransactExclusively. A value that the
// old key does not open is counted, and left as it is.
func (k *Keyring) Rotate(ctx context.Context, tx pgx.Tx, old, next vault.Key) (tally Tally, err error) {
	secrets := vault.New(next, old)
	for _, column := range k.columns {
		if err := rewrapColumn(ctx, tx, secrets, column, &tally); err != nil {
			return tally, fmt.Errorf("%s: %w", column, err)
		}
	}
	q := db.New(tx)
	if err := q.SetMasterKeyID(ctx, next.ID()); err != nil {
		return tally, err
	}
	detail := fmt.Sprintf("from the key %s to %s", old.ID(), next.ID())
	return tally, q.AuditEverywhere(ctx, "sluice vault rotate", "rotate_master_key", detail)
}

// rewrapColumn replaces the head of each value, which holds the value's own key sealed under the master key.
func rewrapColumn(ctx context.Context, tx pgx.Tx, secrets *vault.Vault, column feature.SealedColumn, tally *Tally) error {
	// Rows are found again by their physical place, which a change from outside Sluice would move.
	if _, err := tx.Exec(ctx, "LOCK TABLE "+column.Table+" IN EXCLUSIVE MODE"); err != nil {
		return err
	}
	update := fmt.Sprintf("UPDATE %s SET %s = overlay(%[2]s PLACING $1 FROM 1) WHERE ctid = $2", column.Table, column.Column)
	return forEachPage(ctx, tx, column, func(page []sealedValue) error {
		var updates pgx.Batch
		for _, value := range page {
			head, err := secrets.Rewrap(value.place, value.head)
			tally.count(value, err)
			if err == nil {
				updates.Queue(update, head, value.ctid)
			}
		}
		return tx.SendBatch(ctx, &updates).Close()
	})
}
