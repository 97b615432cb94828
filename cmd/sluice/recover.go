package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"sluice/internal/embedded"
	"sluice/internal/identity"
	"sluice/internal/store"
)

type recoverCommand struct {
	Email   string  `arg:"" help:"The address that they sign in with."`
	Address address `embed:""`
	Storage storage `embed:""`
}

// Run works whether or not Sluice is serving. Whoever can run it can read the database already.
func (c *recoverCommand) Run(ctx context.Context) error {
	publicURL, err := c.Address.public()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if c.Storage.DatabaseURL == "" {
		engine, err := c.engine(ctx, log)
		if err != nil {
			return err
		}
		defer func() { _ = engine.Stop() }() // The link is stored by then, and the next start mends the rest.
		c.Storage.DatabaseURL = engine.DatabaseURL
	}
	db, err := store.Open(ctx, c.Storage.DatabaseURL, log)
	if err != nil {
		return fmt.Errorf("SLUICE_DATABASE_URL: %w", err)
	}
	defer db.Close()
	link, err := identity.New(db, publicURL.String()).Recover(ctx, c.Email)
	if err != nil {
		return err
	}
	fmt.Printf("While Sluice is serving, open this link to set a new password. It works once.\n\n  %s\n", link)
	return nil
}

// engine is the one that is serving the data folder, or else one started for this command.
func (c *recoverCommand) engine(ctx context.Context, log *slog.Logger) (*embedded.Engine, error) {
	folder, err := c.Storage.folder()
	if err != nil {
		return nil, err
	}
	if engine, ok := embedded.Running(folder); ok {
		return engine, nil
	}
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("SLUICE_DATA_DIR: set it, or SLUICE_DATABASE_URL, as it is for sluice serve: %w", err)
	}
	return embedded.Start(ctx, embedded.Options{DataDir: folder, Log: log})
}
