package keyring

import (
	"context"
	"encoding/hex"
	"fmt"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/feature"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// upgradeBatch keeps each transaction short, since other processes that are starting wait for it.
const upgradeBatch = 100

// SealMigrated seals the values that migrations have left in unsealed_values. Each batch commits with its deletion from
// that table, so the next start goes on from a crash. No process returns from here while any value is left.
func (k *Keyring) SealMigrated(ctx context.Context, database *store.DB, secrets *vault.Vault) error {
	u := upgrade{keyring: k, secrets: secrets}
	for more := true; more; {
		err := database.Transact(ctx, func(tx *store.Tx) (err error) {
			// Processes that start together take turns, so that none seals a value which another has sealed and served.
			if err := tx.Lock(ctx, "unsealed values"); err != nil {
				return err
			}
			more, err = u.sealBatch(ctx, tx.Queries)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// SealMigratedWithin is SealMigrated inside a transaction of store.TransactExclusively.
func (k *Keyring) SealMigratedWithin(ctx context.Context, tx pgx.Tx, key vault.Key) error {
	u := upgrade{keyring: k, secrets: vault.New(key)}
	for {
		if more, err := u.sealBatch(ctx, db.New(tx)); err != nil || !more {
			return err
		}
	}
}

// upgrade is one walk through unsealed_values.
type upgrade struct {
	keyring *Keyring
	secrets *vault.Vault
	// last is where the next batch begins. From the start, it would have to pass over every row that was deleted.
	last db.UnsealedValue
}

func (u *upgrade) sealBatch(ctx context.Context, q *db.Queries) (more bool, err error) {
	values, err := q.NextUnsealedValues(ctx, u.last.Field, u.last.RowID, upgradeBatch)
	if err != nil {
		return false, fmt.Errorf("read the values that an upgrade must seal: %w", err)
	}
	if len(values) == 0 {
		return false, nil
	}
	lasting, err := Lasting(ctx, q, u.secrets)
	if err != nil {
		return false, err
	}
	for _, v := range values {
		if err := u.store(ctx, q, lasting, v); err != nil {
			return false, fmt.Errorf("seal %s of %s: %w", v.Field, v.RowID, err)
		}
		if err := q.DeleteUnsealedValue(ctx, v.Field, v.RowID); err != nil {
			return false, err
		}
		u.last = v
	}
	return len(values) == upgradeBatch, nil
}

// store puts a value back in its column: a hash as its keyed digest, and anything else sealed.
func (u *upgrade) store(ctx context.Context, q *db.Queries, lasting *vault.Vault, value db.UnsealedValue) error {
	for _, column := range u.keyring.digests {
		if column.Name != value.Field {
			continue
		}
		hash, err := hex.DecodeString(value.Value)
		if err != nil {
			return err
		}
		return column.Store(q, ctx, lasting.Digest(hash), value.RowID)
	}
	for _, column := range u.keyring.columns {
		if column.String() != value.Field || column.StoreMigrated == nil {
			continue
		}
		sealed := u.secrets.Seal(placeOf(value), []byte(value.Value))
		return column.StoreMigrated(ctx, q, feature.MigratedValue{Row: value.RowID, Plain: value.Value, Sealed: sealed})
	}
	return fmt.Errorf("this release has no column %s", value.Field)
}

func placeOf(value db.UnsealedValue) vault.Place {
	place := vault.Place{Owner: vault.Organization(value.OrganizationID), Row: value.RowID, Field: value.Field}
	if value.MemberID != nil {
		place.Owner = vault.Member(*value.MemberID)
	}
	return place
}
