package keyring

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"sluice/internal/secreturl"
	"sluice/internal/store"
	"sluice/internal/vault"
)

// upgradeBatch keeps each transaction short, since other processes that are starting wait for it.
const upgradeBatch = 100

// SealMigrated seals the values that migrations have left in unsealed_values. Each batch commits with its deletion from
// that table, so the next start goes on from a crash. No process returns from here while any value is left.
func SealMigrated(ctx context.Context, db *store.DB, secrets *vault.Vault) error {
	for more := true; more; {
		err := db.Transact(ctx, func(tx *store.Tx) (err error) {
			// Without the lock, a process would take the batch that another is sealing for the end of the table.
			if err := tx.Lock(ctx, "unsealed values"); err != nil {
				return err
			}
			more, err = sealBatch(ctx, tx.Queries, secrets)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// SealMigratedWithin is SealMigrated inside a transaction of store.Alone.
func SealMigratedWithin(ctx context.Context, tx pgx.Tx, key vault.Key) error {
	secrets := vault.New(key)
	for {
		if more, err := sealBatch(ctx, store.New(tx), secrets); err != nil || !more {
			return err
		}
	}
}

func sealBatch(ctx context.Context, q *store.Queries, secrets *vault.Vault) (more bool, err error) {
	values, err := q.TakeUnsealedValues(ctx, upgradeBatch)
	if err != nil {
		return false, fmt.Errorf("read the values that an upgrade must seal: %w", err)
	}
	for _, v := range values {
		if err := seal(ctx, q, secrets, v); err != nil {
			return false, fmt.Errorf("seal %s of %s: %w", v.Field, v.RowID, err)
		}
	}
	return len(values) == upgradeBatch, nil
}

func seal(ctx context.Context, q *store.Queries, secrets *vault.Vault, v store.UnsealedValue) error {
	place := vault.Place{Owner: vault.Organization(v.OrganizationID), Row: v.RowID, Field: v.Field}
	if v.MemberID != nil {
		place.Owner = vault.Member(*v.MemberID)
	}
	sealed := secrets.Seal(place, []byte(v.Value))
	switch v.Field {
	case "connections.sealed_url":
		return q.SealConnectionURL(ctx, sealed, secreturl.Mask(v.Value), v.RowID)
	case "connections.sealed_resource_metadata":
		return q.SealResourceMetadata(ctx, sealed, v.RowID)
	case "catalog_entries.sealed_url":
		return q.SealServiceURL(ctx, sealed, secreturl.Mask(v.Value), v.RowID)
	case "oauth_clients.sealed_server_url":
		return q.SealClientURL(ctx, sealed, v.RowID)
	case "calls.sealed_note":
		return q.SealCallNote(ctx, sealed, v.RowID)
	case "models.sealed_base_url":
		return q.SealModelURL(ctx, sealed, v.RowID)
	case "research_sources.sealed_base_url":
		return q.SealResearchSourceURL(ctx, sealed, v.RowID)
	}
	return fmt.Errorf("this release has no column %s", v.Field)
}
