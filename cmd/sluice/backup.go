package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"sluice/internal/admin/backup"
	"sluice/internal/app"
	"sluice/internal/core/store"
)

type backupCommand struct {
	File    string        `arg:"" help:"A file that does not exist yet, or - for standard output."`
	WithKey bool          `help:"Put the master key in the backup, so that the file alone opens every credential."`
	From    sealedStorage `embed:""`
}

func (c *backupCommand) Run(ctx context.Context) error { return explainInterrupt(ctx, c.run(ctx)) }

func (c *backupCommand) run(ctx context.Context) error {
	key, err := c.From.Storage.MasterKey(c.From.MasterKey)
	if err != nil {
		return err
	}
	var header backup.Header
	var rows int64
	err = writeAtomically(c.File, func(out io.Writer) error {
		database, err := c.From.Storage.Existing(ctx)
		if err != nil {
			return err
		}
		defer database.Close()
		source := backup.Source{Conn: database.Conn, Schema: store.Current, Release: app.Version()}
		if c.WithKey {
			source.Key = key.Find
		}
		header, rows, err = backup.Write(ctx, out, source)
		return err
	})
	if err != nil {
		return err
	}
	// Standard output may be the backup.
	describeBackup(os.Stderr, header, rows)
	if key.File != "" && !header.HoldsKey {
		fmt.Fprintf(os.Stderr, "That key is in %s. Keep a copy apart from the backup, or use --with-key.\n", key.File)
	}
	return nil
}

func describeBackup(out io.Writer, h backup.Header, rows int64) {
	_, _ = fmt.Fprintf(out, "The backup has %d rows of %d tables, as of %s (Sluice %s, schema version %d).\n",
		rows, len(h.Tables), h.MadeAt.Format(time.RFC3339), h.Release, h.Schema)
	if h.HoldsKey {
		_, _ = fmt.Fprintf(out, "It holds the master key (id %s), so whoever has the file can read every stored credential.\n", h.KeyID)
	} else {
		_, _ = fmt.Fprintf(out, "It does not hold the master key (id %s), and cannot be restored without it.\n", h.KeyID)
	}
}

// writeAtomically gives a file its name only once all of it is on the disk. Only this user can read it.
func writeAtomically(path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(os.Stdout)
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and a backup replaces nothing: name a new file", path)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".partial-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
