package registry

import (
	"context"
	"maps"
	"slices"

	"sluice/internal/rawjson"
	"sluice/internal/store"
)

// apply makes the changes to the mirror, and counts them in the sync's row.
func (c *changes) apply(ctx context.Context, tx *store.Tx, sync *store.RegistrySync) error {
	withdrawals, err := rawjson.Marshal(c.withdrawals)
	if err != nil {
		return err
	}
	// These come first, so that an older version's withdrawal cannot take a newer one's listing.
	removed, err := tx.DeleteMirrored(ctx, withdrawals)
	if err != nil {
		return err
	}
	keys := slices.Sorted(maps.Keys(c.listings))
	known, err := tx.CountMirroredAmong(ctx, keys)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(slices.Collect(maps.Values(c.listings)), 1000) {
		listings, err := rawjson.Marshal(some)
		if err != nil {
			return err
		}
		if err := tx.Mirror(ctx, sync.ID, listings); err != nil {
			return err
		}
	}
	if err := tx.SpareMirrored(ctx, sync.ID, c.spared); err != nil {
		return err
	}
	sync.Pages, sync.Records, sync.Skipped = sync.Pages+1, sync.Records+c.records, sync.Skipped+c.skipped
	sync.Kept, sync.Removed = sync.Kept+int32(len(keys)), sync.Removed+int32(removed) //nolint:gosec // No registry has two billion servers.
	if !c.newest.IsZero() && (sync.Newest == nil || c.newest.After(*sync.Newest)) {
		sync.Newest = &c.newest
	}
	return tx.AddToMirroredCount(ctx, int64(len(keys))-known-removed)
}

// conclude ends a sync that has read its last record. It prunes after a walk through everything, unless that met no
// server at all, which is what a registry looks like that has lost its data.
func conclude(ctx context.Context, tx *store.Tx, sync *store.RegistrySync, sawAll bool) error {
	if sawAll && sync.Kept > 0 {
		pruned, err := tx.PruneMirror(ctx, sync.ID)
		if err != nil {
			return err
		}
		sync.Removed += int32(pruned) //nolint:gosec // As above.
		if err := tx.AddToMirroredCount(ctx, -pruned); err != nil {
			return err
		}
	}
	if err := tx.ShowLoneDuplicates(ctx); err != nil {
		return err
	}
	// Until Postgres gets round to this by itself, searches would be planned for the table as it was.
	if err := tx.AnalyzeCatalog(ctx); err != nil {
		return err
	}
	sync.Status = Succeeded
	return save(ctx, tx, sync)
}
