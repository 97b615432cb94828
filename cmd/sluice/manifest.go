package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"sluice/internal/admin/manifest"
	"sluice/internal/core/safetext"
)

type manifestCommand struct {
	Remote remote `embed:""`
}

func (c *manifestCommand) Run(ctx context.Context) error {
	client, err := c.Remote.connect()
	if err != nil {
		return err
	}
	text, notes, err := manifest.Export(ctx, client)
	if err != nil {
		return err
	}
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, safetext.Line(note))
	}
	_, err = fmt.Print(text)
	return err
}

type applyCommand struct {
	File          string `short:"f" required:"" placeholder:"FILE" help:"The YAML file, or - for standard input."`
	DryRun        bool   `help:"Print the plan, and change nothing."`
	UpdateSecrets bool   `help:"Also send the tokens and headers of connections that have them already, as after a rotation."`
	Remote        remote `embed:""`
}

func (c *applyCommand) Run(ctx context.Context) error {
	plan, err := c.plan(ctx)
	if err != nil {
		return err
	}
	for _, step := range plan.Steps {
		say("%s", step.Title)
		for _, detail := range step.Details {
			say("    %s", detail)
		}
	}
	switch {
	case len(plan.Steps) == 0:
		say("Nothing to change in %s.", plan.Organization)
	case c.DryRun:
		say("Changes to make in %s: %d. This was a dry run, so none was made.", plan.Organization, len(plan.Steps))
	default:
		err = applyPlan(ctx, plan)
	}
	for _, note := range plan.Notes {
		say("%s", note)
	}
	for _, task := range plan.Waiting {
		say("! %s", task)
	}
	if err == nil && len(plan.Waiting) > 0 && !c.DryRun {
		return errors.New("a key cannot change sharing: have a signed-in person do what is marked with !, and apply again")
	}
	return err
}

func applyPlan(ctx context.Context, plan *manifest.Plan) error {
	done, err := plan.Apply(ctx)
	if err != nil {
		say("Changes made in %s: %d of %d. Fix the next one and apply again, which goes on from there.",
			plan.Organization, done, len(plan.Steps))
		return err
	}
	say("Changes made in %s: %d.", plan.Organization, done)
	return nil
}

func (c *applyCommand) plan(ctx context.Context) (*manifest.Plan, error) {
	text, err := readText(c.File)
	if err != nil {
		return nil, err
	}
	file, err := manifest.Read(c.File, text)
	if err != nil {
		return nil, fmt.Errorf("nothing was changed:\n%w", err)
	}
	client, err := c.Remote.connect()
	if err != nil {
		return nil, err
	}
	plan, err := manifest.NewPlan(ctx, client, file, manifest.Options{Getenv: os.Getenv, UpdateSecrets: c.UpdateSecrets})
	if err != nil {
		return nil, fmt.Errorf("nothing was changed:\n%w", err)
	}
	return plan, nil
}
