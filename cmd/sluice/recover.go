package main

import (
	"context"
	"fmt"

	"sluice/internal/org/identity"
)

type recoverCommand struct {
	Email   string  `arg:"" help:"The address that they sign in with."`
	Address address `embed:""`
	Storage storage `embed:""`
}

// Run works whether or not Sluice is serving. Whoever can run it can read the database already.
func (c *recoverCommand) Run(ctx context.Context) error {
	a, err := deployment{Address: c.Address, Storage: c.Storage}.attach(ctx)
	defer a.close()
	if err != nil {
		return err
	}
	link, err := identity.New(a.db, a.publicURL.String()).Recover(ctx, c.Email)
	if err != nil {
		return err
	}
	fmt.Printf("While Sluice is serving, open this link to set a new password. It works once.\n\n  %s\n", link)
	return nil
}
