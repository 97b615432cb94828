package mirror

import (
	"context"
	"slices"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// apply makes the changes to the mirror, and counts them in the sync's row.
func (c *changes) apply(ctx context.Context, tx *store.Tx, sync *db.RegistrySync) error {
	o := c.outcome()
	withdrawals, err := rawjson.Marshal(o.withdrawals)
	if err != nil {
		return err
	}
	// These come first, so that an older version's withdrawal cannot take a newer one's listing.
	removed, err := tx.DeleteMirrored(ctx, withdrawals)
	if err != nil {
		return err
	}
	keys := op.Map(o.listings, func(l *listing) string { return l.Key })
	known, err := tx.CountMirroredAmong(ctx, keys)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(o.listings, 1000) {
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
	if err := c.appendSkips(sync); err != nil {
		return err
	}
	sync.Pages++
	sync.Records += c.records
	sync.Skipped += c.skipped
	sync.Superseded += c.superseded
	sync.Withdrawn += o.withdrawn
	sync.WithoutRemote += o.withoutRemote
	sync.Kept += int32(len(keys))  //nolint:gosec // No registry has two billion servers.
	sync.Removed += int32(removed) //nolint:gosec // As above.
	if !c.newest.IsZero() && (sync.Newest == nil || c.newest.After(*sync.Newest)) {
		sync.Newest = &c.newest
	}
	return tx.AddToMirroredCount(ctx, int64(len(keys))-known-removed)
}

// appendSkips adds the skipped records to those of earlier pages. The sync must not have counted this page yet.
func (c *changes) appendSkips(sync *db.RegistrySync) (err error) {
	skips := skipsOf(sync)
	for _, skip := range c.skips {
		skip.Record += sync.Records
		skips = append(skips, skip)
	}
	sync.Skips, err = i18n.MarshalStored(skips[:min(len(skips), maxSkips)])
	return err
}

func skipsOf(sync *db.RegistrySync) (skips []Skip) {
	_ = rawjson.Unmarshal(sync.Skips, &skips) // Only appendSkips writes the column.
	return skips
}

// conclude ends a sync that has read its last record. It prunes after a walk through everything, unless that met no
// server at all, which is what a registry looks like that has lost its data.
func conclude(ctx context.Context, tx *store.Tx, sync *db.RegistrySync, sawAll bool) error {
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
