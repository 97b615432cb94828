package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"sluice/activities"
	"sluice/internal/admin/launcher"
	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/flow"
	"sluice/internal/core/inflight"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
)

// deployment is the settings of a command that works on a deployment, whether or not that is serving.
type deployment struct {
	Address  address  `embed:""`
	Storage  storage  `embed:""`
	Temporal temporal `embed:"" prefix:"temporal-" envprefix:"SLUICE_TEMPORAL_"`
	Outbound outbound `embed:""`
}

// attach opens the deployment's stores, through the engine that is serving its folder or else one of its own. It needs no
// master key: the app has only what the catalog's commands use. Whatever it returns, close undoes what it did.
func (d deployment) attach(ctx context.Context) (*app, error) {
	s := &settings{Address: d.Address, Storage: d.Storage, Temporal: d.Temporal, Outbound: d.Outbound}
	a := &app{settings: s, log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))}
	var err error
	if a.publicURL, err = d.Address.public(); err != nil {
		return a, err
	}
	if s.Storage.DatabaseURL == "" {
		if a.engine, err = s.Storage.engine(ctx, a.log); err != nil {
			return a, err
		}
		// The command's work is stored by then, and the next start mends the rest.
		a.closers = append(a.closers, func() { _ = a.engine.Stop() })
		s.Storage.DatabaseURL, s.Temporal.Address = a.engine.DatabaseURL, a.engine.TemporalAddress
	}
	return a, a.openDatabase(ctx)
}

func (s storage) engine(ctx context.Context, log *slog.Logger) (*launcher.Engine, error) {
	folder, err := s.folder()
	if err != nil {
		return nil, err
	}
	if engine, ok := launcher.Running(folder); ok {
		return engine, nil
	}
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("SLUICE_DATA_DIR: set it, or SLUICE_DATABASE_URL, as it is for sluice serve: %w", err)
	}
	return launcher.Start(ctx, launcher.Options{DataDir: folder, Log: log})
}

// withCatalog attaches, and runs a command with the features that keep the catalog.
func (d deployment) withCatalog(ctx context.Context, run func(*app) error) error {
	a, err := d.attach(ctx)
	defer a.close()
	if err != nil {
		return err
	}
	guard, err := egress.New(a.outbound(portOf(d.Address.Listen)))
	if err != nil {
		return err
	}
	a.roots = guard.Roots()
	if err := catalog.Install(ctx, a.db); err != nil {
		return err
	}
	servers := mcp.NewPool(guard.Client(egress.MCP), version(), inflight.NewBudgets(unconfinedInFlight).Replies)
	defer servers.Close()
	a.activities = &activities.Activities{
		// The command prints the records that it skips, so it need not log them.
		Registry: mirror.New(a.db, guard.Client(egress.General), "", slog.New(slog.DiscardHandler)),
		Checks:   check.New(a.db, servers, oauth.New(guard, a.publicURL, version())), Log: a.log,
	}
	return run(a)
}

// carry runs a workflow to its end, and prints its progress whenever that has changed.
func (a *app) carry(ctx context.Context, m flow.Message, progress func() string) error {
	if a.settings.Temporal.Address == "" {
		return errors.New("SLUICE_TEMPORAL_ADDRESS: set it as it is for sluice serve")
	}
	if err := a.connectTemporal(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- a.temporal.Run(ctx, a.activities, m) }()
	for shown, ticks := "", time.Tick(time.Second); ; {
		select {
		case err := <-ended:
			return err
		case <-ticks:
			if now := progress(); now != shown && now != "" {
				shown = now
				fmt.Fprintln(os.Stderr, now)
			}
		}
	}
}
