package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"sluice/internal/app"
	"sluice/internal/core/flow"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
)

type catalogCommand struct {
	Check checkCommand `cmd:"" help:"Contact each of the catalog's servers without a credential, and mark its card with what happened."`
}

type checkCommand struct {
	Report     string         `placeholder:"FILE" help:"Write what was found about each entry here, in Markdown."`
	Source     string         `enum:"all,curated,registry" default:"all" help:"Which entries: all, curated or registry."`
	Deployment app.Deployment `embed:""`
}

func (c *checkCommand) Run(ctx context.Context) error {
	if c.Report != "" {
		// A report that cannot be written should not show only after a long check.
		file, err := os.OpenFile(c.Report, os.O_WRONLY|os.O_CREATE, 0o644) //nolint:gosec // It is about public servers.
		if err != nil {
			return fmt.Errorf("--report: %w", err)
		}
		_ = file.Close()
	}
	return c.Deployment.WithCatalog(ctx, func(attached *app.Catalog) error {
		checks, source := attached.Checks, catalog.Source(c.Source)
		if c.Source == "all" {
			source = ""
		}
		checkRun, release, err := checks.Begin(ctx, source)
		if err != nil {
			return err
		}
		defer release()
		progress := func() string {
			current, err := checks.Latest(ctx)
			if err != nil {
				return ""
			}
			return current.Summary()
		}
		message := flow.Message{Workflow: flow.CatalogCheck, Subject: checkRun.ID.String()}
		if err := runWithProgress(ctx, attached, message, progress); err != nil {
			return err
		}
		return c.report(ctx, checks)
	})
}

func (c *checkCommand) report(ctx context.Context, checks *check.Service) error {
	checkRun, err := checks.Latest(ctx)
	if err != nil {
		return err
	}
	fmt.Println(checkRun.Summary())
	if c.Report != "" {
		report, err := checks.Report(ctx)
		if err != nil {
			return err
		}
		if err := os.WriteFile(c.Report, report, 0o644); err != nil { //nolint:gosec // It is about public servers.
			return err
		}
	}
	if checkRun.Status == check.Failed {
		return errors.New(checkRun.Error.String())
	}
	return nil
}

// runWithProgress runs a workflow to its end, and prints its progress whenever that has changed.
func runWithProgress(ctx context.Context, attached *app.Catalog, message flow.Message, progress func() string) error {
	shown := ""
	return attached.RunWorkflow(ctx, message, func() {
		if current := progress(); current != "" && current != shown {
			shown = current
			fmt.Fprintln(os.Stderr, current)
		}
	})
}
