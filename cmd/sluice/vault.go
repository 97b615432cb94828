package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/keyring"
	"sluice/internal/app"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

type vaultCommand struct {
	Rotate rotateCommand `cmd:"" help:"Seal every secret under a new master key. Sluice must be stopped."`
}

type rotateCommand struct {
	NewMasterKey   string        `env:"SLUICE_NEW_MASTER_KEY" help:"32 bytes in base64. Generated if the master key is master.key in the data folder."`
	SkipUnreadable bool          `help:"Go on past values that the old key does not open, and leave them as they are."`
	Of             sealedStorage `embed:""`
}

func (c *rotateCommand) Run(ctx context.Context) error { return explainInterrupt(ctx, c.run(ctx)) }

func (c *rotateCommand) run(ctx context.Context) error {
	keys, err := c.Of.Storage.MasterKey(c.Of.MasterKey)
	if err != nil {
		return err
	}
	next, err := c.nextKey(keys)
	if err != nil {
		return err
	}
	database, err := c.Of.Storage.Existing(ctx)
	if err != nil {
		return err
	}
	defer database.Close()
	var oldID string
	var tally keyring.Tally
	err = store.TransactExclusively(ctx, database.Conn, func(tx pgx.Tx) (err error) {
		if oldID, err = keyIDOf(ctx, tx); err != nil {
			return err
		}
		if oldID == next.ID() {
			return nil
		}
		tally, err = c.rotate(ctx, tx, keys, oldID, next)
		return err
	})
	if err != nil {
		return err
	}
	if err := keys.Adopt(next); err != nil {
		return err
	}
	if oldID == next.ID() {
		fmt.Printf("The database is under the new master key (id %s) already.\n", oldID)
		return nil
	}
	fmt.Printf("%d values are now sealed under the master key whose id is %s.\n", tally.Readable, next.ID())
	if tally.Unreadable > 0 {
		fmt.Printf("%d could not be read before, and were left as they are: %s.\n", tally.Unreadable, tally.Examples())
	}
	if keys.File == "" {
		fmt.Println("Set SLUICE_MASTER_KEY to the new key for every process, and start them.")
	} else {
		fmt.Printf("The new key is in %s, and the old one in %s.\n", keys.File, vault.SparePath(keys.File, oldID))
	}
	fmt.Printf("Earlier backups still need the old key (id %s). Make a new backup now.\n", oldID)
	return nil
}

// nextKey generates a key only if there is a key file to keep it in. A key that was only printed could be lost with the
// terminal.
func (c *rotateCommand) nextKey(keys app.MasterKey) (vault.Key, error) {
	var given vault.Key
	if err := given.UnmarshalText([]byte(c.NewMasterKey)); err != nil {
		return vault.Key{}, fmt.Errorf("SLUICE_NEW_MASTER_KEY: %w", err)
	}
	if !given.IsZero() {
		return given, nil
	}
	if keys.File == "" {
		return vault.Key{}, errors.New("SLUICE_NEW_MASTER_KEY: it is required unless the master key is master.key in the data folder; " +
			"make one with `openssl rand -base64 32`, and store it first")
	}
	return vault.NewKey(), nil
}

var errNoMasterKey = errors.New("this database has no master key yet: " +
	"set SLUICE_DATA_DIR or SLUICE_DATABASE_URL as it is for sluice serve")

func keyIDOf(ctx context.Context, database db.DBTX) (string, error) {
	version, err := store.Current.Version(ctx, database)
	if err != nil {
		return "", err
	}
	if version == 0 {
		return "", errNoMasterKey
	}
	id, err := db.New(database).MasterKeyID(ctx)
	if err != nil {
		return "", err
	}
	if id == "" {
		return "", errNoMasterKey
	}
	return id, nil
}

func (c *rotateCommand) rotate(ctx context.Context, tx pgx.Tx, keys app.MasterKey, oldID string, next vault.Key) (tally keyring.Tally, _ error) {
	old, err := keys.Find(oldID)
	if err != nil {
		return tally, err
	}
	// The list of sealed columns is this release's.
	if err := store.Current.MigrateWithin(ctx, tx, store.Current.Latest()); err != nil {
		return tally, err
	}
	if err := app.Keyring().SealMigratedWithin(ctx, tx, old); err != nil {
		return tally, err
	}
	if tally, err = app.Keyring().Rotate(ctx, tx, old, next); err != nil {
		return tally, err
	}
	if tally.Unreadable > 0 && !c.SkipUnreadable {
		return tally, fmt.Errorf("nothing was changed, because the old key does not open %d of the sealed values (%s): "+
			"enter them again, or give them up with --skip-unreadable", tally.Unreadable, tally.Examples())
	}
	return tally, keys.Stage(next)
}
