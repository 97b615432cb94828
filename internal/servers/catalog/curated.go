package catalog

import (
	"context"
	"crypto/sha256"
	_ "embed"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

//go:embed curated.json
var curatedFile []byte

// Install puts this release's curated list in the catalog, unless it is there.
func Install(ctx context.Context, database *store.DB) error {
	var entries []Entry
	if err := rawjson.Unmarshal(curatedFile, &entries); err != nil {
		return err
	}
	hash := sha256.Sum256(curatedFile)
	return database.Transact(ctx, func(tx *store.Tx) error {
		if changed, err := tx.ClaimCuratedList(ctx, hash[:]); changed == 0 {
			return err
		}
		for i, e := range entries {
			if err := tx.SaveCuratedEntry(ctx, db.SaveCuratedEntryParams{
				ID: store.NewID(), Position: int32(i + 1), Key: e.Key, Name: e.Name, Description: e.Description, Category: e.Category,
				Auth: e.Auth, URL: e.URL, SelfHosted: e.SelfHosted, TokenHint: e.TokenHint, NeedsClient: e.NeedsClient,
			}); err != nil {
				return err
			}
		}
		return tx.DeleteOtherCuratedEntries(ctx, op.Map(entries, func(e Entry) string { return e.Key }))
	})
}
