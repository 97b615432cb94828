package main

import (
	"context"
	"errors"

	"sluice/internal/app"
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
	Storage   app.Storage `embed:""`
	MasterKey string      `env:"SLUICE_MASTER_KEY" help:"The master key, unless it is master.key in the data folder."`
}

// explainInterrupt reports a signal as the cause of an error, in place of whatever the signal broke off.
func explainInterrupt(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}
