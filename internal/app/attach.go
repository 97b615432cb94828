package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"sluice/activities"
	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/event"
	"sluice/internal/core/flow"
	"sluice/internal/core/inflight"
	"sluice/internal/org/identity"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
	"sluice/worker"
)

// Deployment is the settings of a command that works on a deployment, whether or not that is serving.
type Deployment struct {
	Address  Address  `embed:""`
	Storage  Storage  `embed:""`
	Temporal Temporal `embed:"" prefix:"temporal-" envprefix:"SLUICE_TEMPORAL_"`
	Outbound Outbound `embed:""`
}

// attach opens the deployment's database, and calls use. It needs no master key, and builds no feature.
func (d Deployment) attach(ctx context.Context, use func(*App) error) (err error) {
	a := &App{
		settings: Settings{Address: d.Address, Storage: d.Storage, Temporal: d.Temporal, Outbound: d.Outbound},
		log:      WarningsLog(),
	}
	defer a.close()
	if a.config.PublicURL, err = d.Address.public(); err != nil {
		return err
	}
	if d.Storage.DatabaseURL == "" {
		if err := a.attachEngine(ctx); err != nil {
			return err
		}
	}
	if err := a.openDatabase(ctx); err != nil {
		return err
	}
	return use(a)
}

// attachEngine uses the engine that is serving the data folder, or else starts one.
func (a *App) attachEngine(ctx context.Context) error {
	folder, err := a.settings.Storage.Folder()
	if err != nil {
		return err
	}
	if _, err := os.Stat(folder); err != nil {
		return fmt.Errorf("SLUICE_DATA_DIR: set it, or SLUICE_DATABASE_URL, as it is for sluice serve: %w", err)
	}
	engine, err := runningOrNewEngine(ctx, folder)
	if err != nil {
		return err
	}
	a.useEngine(engine)
	// The command's work is stored by then, and the next start repairs the rest.
	a.onClose(func() { _ = engine.Stop() })
	return nil
}

// RecoveryLink returns a link that sets a new password for the person with an address.
func (d Deployment) RecoveryLink(ctx context.Context, email string) (link string, err error) {
	err = d.attach(ctx, func(a *App) error {
		people := identity.New(identity.Config{DB: a.db, Events: &event.Bus{}, PublicURL: a.config.PublicURL.String()})
		link, err = people.Recover(ctx, email)
		return err
	})
	return link, err
}

// Catalog is the part of Sluice that the catalog's commands use.
type Catalog struct {
	Mirror *mirror.Service
	Checks *check.Service
	app    *App
}

// WithCatalog attaches to the deployment, and calls use with the features that keep the catalog.
func (d Deployment) WithCatalog(ctx context.Context, use func(*Catalog) error) error {
	return d.attach(ctx, func(a *App) error {
		guard, err := egress.New(a.outbound(portOf(d.Address.Listen)))
		if err != nil {
			return err
		}
		a.roots = guard.Roots()
		if err := catalog.Install(ctx, a.db); err != nil {
			return err
		}
		servers := mcp.NewPool(guard.Client(egress.MCP), Version(), inflight.NewBudgets(DefaultReplyBytes).Replies)
		defer servers.Close()
		return use(&Catalog{
			// The command prints the records that it skips, so the mirror need not log them. It prints a failure too,
			// and has no master key to seal a notification with.
			Mirror: mirror.New(a.db, guard.Client(egress.General), "", nil, slog.New(slog.DiscardHandler)),
			Checks: check.New(a.db, servers, oauth.New(guard, a.config.PublicURL, Version()), nil),
			app:    a,
		})
	})
}

// RunWorkflow runs one of the catalog's workflows to its end in this process. It calls showProgress once a second.
func (c *Catalog) RunWorkflow(ctx context.Context, message flow.Message, showProgress func()) error {
	a := c.app
	if a.settings.Temporal.Address == "" {
		return errors.New("SLUICE_TEMPORAL_ADDRESS: set it as it is for sluice serve")
	}
	if err := a.connectTemporal(); err != nil {
		return err
	}
	catalogActivities := worker.Activities{&activities.Catalog{Mirror: c.Mirror, Checks: c.Checks}}
	ended := make(chan error, 1)
	go func() { ended <- a.temporal.Run(ctx, catalogActivities, message) }()
	ticks := time.Tick(time.Second)
	for {
		select {
		case err := <-ended:
			return err
		case <-ticks:
			showProgress()
		}
	}
}
