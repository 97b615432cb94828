package app

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/launcher"
	"sluice/internal/core/store"
)

// WarningsLog is the log of a command that is not a server. It writes only warnings and errors.
func WarningsLog() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

// Database is one connection to a deployment's Postgres, which has not been migrated.
type Database struct {
	Conn *pgx.Conn
	// Engine is nil with an outside Postgres.
	Engine *launcher.Engine
}

// Existing connects to a database that Sluice has used. It refuses a data folder that holds no database.
func (s Storage) Existing(ctx context.Context) (*Database, error) {
	if s.DatabaseURL != "" {
		return s.Connect(ctx)
	}
	folder, err := s.Folder()
	if err != nil {
		return nil, err
	}
	hasDatabase, err := launcher.HasDatabase(folder)
	if err != nil {
		return nil, fmt.Errorf("SLUICE_DATA_DIR: run this as the user that runs sluice serve: %w", err)
	}
	if !hasDatabase {
		return nil, fmt.Errorf("SLUICE_DATA_DIR: there is no database in %s; set it, or SLUICE_DATABASE_URL, as it is for sluice serve", folder)
	}
	return s.Connect(ctx)
}

// Connect connects to the outside Postgres, or else through the engine that is serving the data folder. If no engine
// is, it starts one, and makes the folder if need be.
func (s Storage) Connect(ctx context.Context) (*Database, error) {
	database := &Database{}
	url := s.DatabaseURL
	if url == "" {
		folder, err := s.Folder()
		if err != nil {
			return nil, err
		}
		if database.Engine, err = runningOrNewEngine(ctx, folder); err != nil {
			return nil, err
		}
		url = database.Engine.DatabaseURL
	}
	conn, err := store.Connect(ctx, url)
	if err != nil {
		database.Close()
		return nil, fmt.Errorf("SLUICE_DATABASE_URL: %w", err)
	}
	database.Conn = conn
	return database, nil
}

func runningOrNewEngine(ctx context.Context, folder string) (*launcher.Engine, error) {
	return launcher.Attach(ctx, launcher.Options{DataDir: folder, Log: WarningsLog()})
}

// Close reports no error: the command's work is committed or undone by then, and the next start repairs the rest.
func (d *Database) Close() {
	if d.Conn != nil {
		_ = d.Conn.Close(context.Background())
	}
	if d.Engine != nil {
		_ = d.Engine.Stop()
	}
}
