package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"sluice/engine/internal/folder"
	"sluice/engine/internal/loopback"
	"sluice/engine/internal/postgres"
	"sluice/engine/internal/temporal"
)

const (
	sluiceDatabase = "sluice"
	// portCount is a port for Postgres, and then those of Temporal.
	portCount = 1 + temporal.PortCount
)

type engine struct {
	dataDir   string
	throwaway bool
	ports     loopback.Ports
	reports   *json.Encoder
	log       *slog.Logger
}

// run holds the data folder and serves from it, until the engine is dismissed or one of its servers fails.
func (e engine) run(ctx context.Context) (err error) {
	data, err := folder.Claim(ctx, e.dataDir, e.log)
	if err != nil {
		return unlessDismissed(ctx, err)
	}
	defer func() { err = errors.Join(err, data.Release()) }()
	if e.throwaway && postgres.Exists(data.Path) && !data.IsThrowaway() {
		return fmt.Errorf("%s already holds a database, which a throwaway engine would delete: name a new folder", data.Path)
	}
	if err := data.SetThrowaway(e.throwaway); err != nil {
		return fmt.Errorf("record whether the data folder is a throwaway: %w", err)
	}

	err = unlessDismissed(ctx, e.serve(ctx, data))

	// After a failure or a pause, the next engine goes on with the databases.
	stoppedForGood := ctx.Err() != nil && !errors.Is(context.Cause(ctx), errPaused)
	if e.throwaway && (stoppedForGood || !postgres.Exists(data.Path)) {
		return errors.Join(err, os.RemoveAll(data.Path))
	}
	return err
}

// unlessDismissed drops an error once the engine has been asked to stop, since that interrupts whatever was under way.
func unlessDismissed(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// serve returns the reason that it stopped.
func (e engine) serve(ctx context.Context, data *folder.Folder) error {
	db, err := postgres.Start(ctx, postgres.Options{
		Folder:    data.Path,
		Databases: []string{sluiceDatabase, temporal.HistoryDatabase, temporal.VisibilityDatabase},
		Port:      e.ports[0],
		Throwaway: e.throwaway,
		Sources:   postgres.DefaultSources(),
		Log:       e.log,
	})
	if err != nil {
		return err
	}
	defer db.Stop()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() { fail(db.Wait()) }()

	// Temporal's start cannot be interrupted, and a request to stop must not wait for it.
	started := make(chan *temporal.Server, 1)
	go func() {
		store := temporal.Postgres{Address: db.Address, User: postgres.Superuser, Password: db.Password}
		if server, err := temporal.Start(ctx, store, e.ports[1:], e.log, fail); err != nil {
			fail(err)
		} else {
			started <- server
		}
	}()
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case workflows := <-started:
		return e.announce(ctx, data, folder.Status{
			DatabaseURL:     db.URL(sluiceDatabase),
			TemporalAddress: workflows.Address.String(),
			Ports:           append([]uint16{db.Address.Port()}, workflows.Ports...),
			PID:             os.Getpid(),
			ParentPID:       os.Getppid(),
		})
	}
}

// announce gives the status to the parent, and keeps it in the data folder until ctx ends.
func (e engine) announce(ctx context.Context, data *folder.Folder, status folder.Status) error {
	if err := data.Publish(status); err != nil {
		return fmt.Errorf("record the engine's addresses: %w", err)
	}
	if err := e.reports.Encode(status); err != nil {
		return errors.Join(fmt.Errorf("report the engine's addresses: %w", err), data.Withdraw())
	}
	<-ctx.Done()
	return errors.Join(context.Cause(ctx), data.Withdraw())
}
