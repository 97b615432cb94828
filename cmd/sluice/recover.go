package main

import (
	"context"
	"fmt"

	"sluice/internal/app"
)

type recoverCommand struct {
	Email   string      `arg:"" help:"The address that they sign in with."`
	Address app.Address `embed:""`
	Storage app.Storage `embed:""`
}

// Run works whether or not Sluice is serving. Whoever can run it can read the database already.
func (c *recoverCommand) Run(ctx context.Context) error {
	link, err := app.Deployment{Address: c.Address, Storage: c.Storage}.RecoveryLink(ctx, c.Email)
	if err != nil {
		return err
	}
	fmt.Printf("While Sluice is serving, open this link to set a new password. It works once.\n\n  %s\n", link)
	return nil
}
