package keyring

import (
	"context"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// upgradeBatch keeps each transaction short, since other processes that are starting wait for it.
const upgradeBatch = 100

// SealMigrated seals the values that migrations have left in unsealed_values. Each batch commits with its deletion from
// that table, so the next start goes on from a crash. No process returns from here while any value is left.
func SealMigrated(ctx context.Context, database *store.DB, secrets *vault.Vault) error {
	u := upgrade{secrets: secrets}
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

// SealMigratedWithin is SealMigrated inside a transaction of store.Alone.
func SealMigratedWithin(ctx context.Context, tx pgx.Tx, key vault.Key) error {
	u := upgrade{secrets: vault.New(key)}
	for {
		if more, err := u.sealBatch(ctx, db.New(tx)); err != nil || !more {
			return err
		}
	}
}

// upgrade is one walk through unsealed_values.
type upgrade struct {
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
		if strings.HasSuffix(v.Field, "_hash") {
			err = keyHash(ctx, q, lasting, v)
		} else {
			err = seal(ctx, q, u.secrets, v)
		}
		if err != nil {
			return false, fmt.Errorf("seal %s of %s: %w", v.Field, v.RowID, err)
		}
		if err := q.DeleteUnsealedValue(ctx, v.Field, v.RowID); err != nil {
			return false, err
		}
		u.last = v
	}
	return len(values) == upgradeBatch, nil
}

func seal(ctx context.Context, q *db.Queries, secrets *vault.Vault, v db.UnsealedValue) error {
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

// keyHash stores a plain hash as its digest.
func keyHash(ctx context.Context, q *db.Queries, lasting *vault.Vault, v db.UnsealedValue) error {
	hash, err := hex.DecodeString(v.Value)
	if err != nil {
		return err
	}
	digest := lasting.Digest(hash)
	switch v.Field {
	case "calls.arguments_hash":
		return q.SetCallArgumentsHash(ctx, digest, v.RowID)
	case "calls.request_hash":
		return q.SetCallRequestHash(ctx, digest, v.RowID)
	case "runs.request_hash":
		return q.SetRunRequestHash(ctx, digest, v.RowID)
	}
	return fmt.Errorf("this release has no column %s", v.Field)
}
