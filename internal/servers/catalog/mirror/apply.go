package mirror

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// listingBatchSize is how many listings one statement stores.
const listingBatchSize = 1000

// apply makes the changes to the mirror, and counts them in the sync's row, for the caller to save.
func (c *changes) apply(ctx context.Context, tx *store.Tx, sync *db.RegistrySync) error {
	result := c.outcome()
	// Withdrawals come first, so that the withdrawal of an older version cannot remove a newer version's listing.
	removed, err := deleteWithdrawn(ctx, tx, result.withdrawals)
	if err != nil {
		return err
	}
	keys := op.Map(result.listings, func(l *listing) string { return l.Key })
	alreadyMirrored, err := tx.CountMirroredAmong(ctx, keys)
	if err != nil {
		return fmt.Errorf("count the servers that are mirrored already: %w", err)
	}
	if err := storeListings(ctx, tx, sync.ID, result.listings); err != nil {
		return err
	}
	if err := tx.SpareMirrored(ctx, sync.ID, c.skippedNames); err != nil {
		return fmt.Errorf("keep the servers whose records were skipped: %w", err)
	}
	if err := c.appendSkips(sync); err != nil {
		return err
	}

	sync.Pages++
	sync.Records += c.records
	sync.Skipped += c.skipped
	sync.Superseded += c.superseded
	sync.Withdrawn += result.withdrawn
	sync.WithoutRemote += result.withoutRemote
	sync.Kept += int32(len(keys))  //nolint:gosec // No registry has two billion servers.
	sync.Removed += int32(removed) //nolint:gosec // As above.
	if !c.newest.IsZero() && (sync.Newest == nil || c.newest.After(*sync.Newest)) {
		sync.Newest = &c.newest
	}
	added := int64(len(keys)) - alreadyMirrored
	return tx.AddToMirroredCount(ctx, added-removed)
}

// deleteWithdrawn takes servers out of the mirror, and returns how many of them were in it.
func deleteWithdrawn(ctx context.Context, tx *store.Tx, withdrawals []withdrawal) (int64, error) {
	encoded, err := rawjson.Marshal(withdrawals)
	if err != nil {
		return 0, fmt.Errorf("encode the withdrawals: %w", err)
	}
	removed, err := tx.DeleteMirrored(ctx, encoded)
	if err != nil {
		return 0, fmt.Errorf("delete the withdrawn servers: %w", err)
	}
	return removed, nil
}

func storeListings(ctx context.Context, tx *store.Tx, syncID uuid.UUID, listings []*listing) error {
	for batch := range slices.Chunk(listings, listingBatchSize) {
		encoded, err := rawjson.Marshal(batch)
		if err != nil {
			return fmt.Errorf("encode the listings: %w", err)
		}
		if err := tx.Mirror(ctx, syncID, encoded); err != nil {
			return fmt.Errorf("store the listings: %w", err)
		}
	}
	return nil
}

// appendSkips adds this page's skipped records to those of earlier pages. It numbers them from the sync's count of
// records, so the sync must not have counted this page yet.
func (c *changes) appendSkips(sync *db.RegistrySync) error {
	skips := skipsOf(sync)
	for _, skip := range c.skips {
		skip.Record += sync.Records
		skips = append(skips, skip)
	}
	encoded, err := i18n.MarshalStored(skips[:min(len(skips), maxSkips)])
	if err != nil {
		return fmt.Errorf("encode the skipped records: %w", err)
	}
	sync.Skips = encoded
	return nil
}

func skipsOf(sync *db.RegistrySync) []Skip {
	var skips []Skip
	_ = rawjson.Unmarshal(sync.Skips, &skips) // Only appendSkips writes the column.
	return skips
}

// finishSync ends a sync that has read its last record. A sync that read the whole registry prunes the servers that it
// did not see. It prunes nothing if it kept no server at all, because that is how a registry looks that has lost its
// data.
func finishSync(ctx context.Context, tx *store.Tx, sync *db.RegistrySync, isFull bool) error {
	if isFull && sync.Kept > 0 {
		pruned, err := tx.PruneMirror(ctx, sync.ID)
		if err != nil {
			return fmt.Errorf("prune the mirror: %w", err)
		}
		sync.Removed += int32(pruned) //nolint:gosec // No registry has two billion servers.
		if err := tx.AddToMirroredCount(ctx, -pruned); err != nil {
			return fmt.Errorf("update the count of mirrored servers: %w", err)
		}
	}
	if err := tx.ShowLoneDuplicates(ctx); err != nil {
		return fmt.Errorf("offer the entries that are no longer duplicates: %w", err)
	}
	// Until Postgres analyzes the table by itself, it would plan searches for the table as it was.
	if err := tx.AnalyzeCatalog(ctx); err != nil {
		return fmt.Errorf("analyze the catalog: %w", err)
	}
	sync.Status = Succeeded
	return saveSync(ctx, tx, sync)
}
