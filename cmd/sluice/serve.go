package main

import (
	"context"
	"fmt"

	"sluice/internal/app"
	"sluice/internal/core/telemetry"
)

type serveCommand struct {
	Settings app.Settings `embed:""`
}

func (c *serveCommand) Run(ctx context.Context) error {
	return serve(ctx, &c.Settings, printSetupLink)
}

func printSetupLink(ctx context.Context, sluice *app.App) error {
	link, err := sluice.People().SetupLink(ctx)
	if link != "" {
		fmt.Printf("\nOpen this link to create the first organization and its owner. It works once.\n\n  %s\n\n", link)
	}
	return err
}

// serve runs Sluice until ctx ends, and sets up what belongs to the whole process: the memory limit and the export of
// traces. It calls welcome just before the first request is let in.
func serve(ctx context.Context, settings *app.Settings, welcome func(context.Context, *app.App) error) error {
	log := settings.Observation.Logger()
	stopTraces := func() {}
	defer func() { stopTraces() }()
	sluice, err := app.Start(ctx, settings, app.Options{
		Log:        log,
		ReplyBytes: limitMemory(settings.Memory, log),
		Shortcuts:  testShortcuts(),
		BeforeReady: func(ctx context.Context, sluice *app.App) error {
			stop, err := telemetry.ExportTraces(ctx, app.Version(), log)
			if err != nil {
				return fmt.Errorf("the OTEL_ settings: %w", err)
			}
			stopTraces = stop
			return welcome(ctx, sluice)
		},
	})
	if err != nil {
		return err
	}
	defer sluice.Stop()
	return sluice.Wait(ctx)
}
