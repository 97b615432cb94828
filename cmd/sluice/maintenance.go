package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/launcher"
	"sluice/internal/core/store"
)

// maintenanceCommands work on a deployment's database as a whole, through one connection.
type maintenanceCommands struct {
	Backup  backupCommand  `cmd:"" help:"Write the database to a file, whether or not Sluice is serving."`
	Restore restoreCommand `cmd:"" help:"Fill an empty database from a backup, in a way that repeats no effect."`
	Vault   vaultCommand   `cmd:"" help:"Rotate the master key."`
	Doctor  doctorCommand  `cmd:"" help:"Check the settings, the servers and the data, and say what is wrong."`
}

// sealedStorage is the settings that name a database and its key.
type sealedStorage struct {
	Storage   storage `embed:""`
	MasterKey string  `env:"SLUICE_MASTER_KEY" help:"The master key, unless it is master.key in the data folder."`
}

// interruptible names a signal as the cause, in place of whatever it broke off.
func interruptible(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

func warningsLog() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

// database is a connection to a deployment's Postgres, which has not been migrated.
type database struct {
	conn *pgx.Conn
	// engine is nil with an outside Postgres.
	engine *launcher.Engine
}

// existing connects to a database that Sluice has used, through the engine that is serving it or else one of its own.
func (s storage) existing(ctx context.Context) (*database, error) {
	if s.DatabaseURL == "" {
		folder, err := s.folder()
		if err != nil {
			return nil, err
		}
		if has, err := launcher.HasDatabase(folder); err != nil {
			return nil, fmt.Errorf("SLUICE_DATA_DIR: run this as the user that runs sluice serve: %w", err)
		} else if !has {
			return nil, fmt.Errorf("SLUICE_DATA_DIR: there is no database in %s; set it, or SLUICE_DATABASE_URL, as it is for sluice serve", folder)
		}
	}
	return s.connect(ctx)
}

// connect is existing that makes the data folder if need be.
func (s storage) connect(ctx context.Context) (*database, error) {
	d, url := &database{}, s.DatabaseURL
	if url == "" {
		folder, err := s.folder()
		if err != nil {
			return nil, err
		}
		var serving bool
		if d.engine, serving = launcher.Running(folder); !serving {
			if d.engine, err = launcher.Start(ctx, launcher.Options{DataDir: folder, Log: warningsLog()}); err != nil {
				return nil, err
			}
		}
		url = d.engine.DatabaseURL
	}
	var err error
	if d.conn, err = store.Connect(ctx, url); err != nil {
		d.close()
		return nil, fmt.Errorf("SLUICE_DATABASE_URL: %w", err)
	}
	return d, nil
}

// close reports nothing: the command's work is committed or undone by then, and the next start mends the rest.
func (d *database) close() {
	if d.conn != nil {
		_ = d.conn.Close(context.Background())
	}
	if d.engine != nil {
		_ = d.engine.Stop()
	}
}
