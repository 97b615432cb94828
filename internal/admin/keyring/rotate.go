package keyring

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

const maxExamples = 5

// Tally counts sealed values by whether the master key opens them.
type Tally struct {
	Readable, Unreadable int
	examples             []string
}

func (t *Tally) count(v sealedValue, err error) {
	if err == nil {
		t.Readable++
	} else if t.Unreadable++; t.Unreadable <= maxExamples {
		t.examples = append(t.examples, fmt.Sprintf("%s of %s", v.place.Field, v.place.Row))
	}
}

// Examples names the first few values that did not open.
func (t Tally) Examples() string { return strings.Join(t.examples, ", ") }

// Check tries a key on every sealed value.
func (k *Keyring) Check(ctx context.Context, conn *pgx.Conn, key vault.Key) (tally Tally, err error) {
	secrets := vault.New(key)
	err = pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		for _, c := range k.columns {
			if err := forEachPage(ctx, tx, c, func(page []sealedValue) error {
				for _, v := range page {
					tally.count(v, secrets.Check(v.place, v.head))
				}
				return nil
			}); err != nil {
				return err
			}
		}
		return nil
	})
	return tally, err
}

// Rotate moves every sealed value from one master key to the next, in a transaction of store.Alone. A value that the
// old key does not open is counted, and left as it is.
func (k *Keyring) Rotate(ctx context.Context, tx pgx.Tx, old, next vault.Key) (tally Tally, err error) {
	secrets := vault.New(next, old)
	for _, c := range k.columns {
		// Rows are found again by their physical place, which a change from outside Sluice would move.
		if _, err := tx.Exec(ctx, "LOCK TABLE "+c.Table+" IN EXCLUSIVE MODE"); err != nil {
			return tally, err
		}
		update := fmt.Sprintf("UPDATE %s SET %s = overlay(%[2]s PLACING $1 FROM 1) WHERE ctid = $2", c.Table, c.Column)
		if err := forEachPage(ctx, tx, c, func(page []sealedValue) error {
			var updates pgx.Batch
			for _, v := range page {
				head, err := secrets.Rewrap(v.place, v.head)
				if tally.count(v, err); err == nil {
					updates.Queue(update, head, v.ctid)
				}
			}
			return tx.SendBatch(ctx, &updates).Close()
		}); err != nil {
			return tally, fmt.Errorf("%s: %w", c, err)
		}
	}
	q := db.New(tx)
	if err := q.SetMasterKeyID(ctx, next.ID()); err != nil {
		return tally, err
	}
	return tally, q.AuditEverywhere(ctx, "sluice vault rotate", "rotate_master_key", fmt.Sprintf("from the key %s to %s", old.ID(), next.ID()))
}
