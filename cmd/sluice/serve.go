package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"sluice/api"
	"sluice/api/wire"
	"sluice/internal/core/store"
)

// grace is how long requests and activities get to finish when Sluice stops, apart from calls that are at their servers.
const grace = 20 * time.Second

type serveCommand struct {
	Settings settings `embed:""`
}

func (c *serveCommand) Run(ctx context.Context) error {
	return serve(ctx, &c.Settings, func(ctx context.Context, a *app) error {
		link, err := a.people.SetupLink(ctx)
		if link != "" {
			fmt.Printf("\nOpen this link to create the first organization and its owner. It works once.\n\n  %s\n\n", link)
		}
		return err
	})
}

// serve runs Sluice until ctx ends. It calls welcome just before the first request is let in.
func serve(ctx context.Context, s *settings, welcome func(context.Context, *app) error) error {
	log := s.Observation.logger()
	if err := s.check(); err != nil {
		return err
	}
	a, err := configure(s, log)
	if err != nil {
		return err
	}
	// The port comes before the engine, so that a taken one is reported at once and /healthz answers during the start.
	var door api.Door
	server, port, broken, err := listen(ctx, s.Address, s.Memory.SendTimeout, &door, log)
	if err != nil {
		return err
	}
	defer server.Close()
	defer a.close()
	if err := a.start(ctx, port); err != nil {
		return err
	}
	if err := a.observe(ctx); err != nil {
		return err
	}
	handler, err := a.handler()
	if err != nil {
		return err
	}
	if err := welcome(ctx, a); err != nil {
		return err
	}

	work, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	workers.Go(func() { a.temporal.Relay(work, a.db) })
	if s.plays("worker") {
		workers.Go(func() { a.temporal.Work(work, a.activities, s.schedules(), min(grace, s.DrainTimeout)) })
	}
	door.Open(handler, a.db.Ping)
	log.Info("Sluice is ready", "url", a.publicURL.String(), "version", version())

	select {
	case <-ctx.Done():
	case err = <-broken:
	case <-a.db.Rekeyed():
		err = store.ErrRekeyed
	case <-a.engineDone():
		err = errors.Join(errors.New("the embedded engine stopped"), a.engine.Stop())
	}
	log.Info("stopping: calls that are under way get time to finish", "at_most", s.DrainTimeout)
	a.calls.Drain()
	stopWork()
	a.drain(context.WithoutCancel(ctx), server)
	workers.Wait()
	return err
}

// drain takes no new request, and waits for the calls that are at their servers and for the replies to them.
func (a *app) drain(ctx context.Context, server *http.Server) {
	shutDown := func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, grace)
		defer cancel()
		return server.Shutdown(ctx)
	}
	patience, cancel := context.WithTimeout(ctx, a.settings.DrainTimeout)
	defer cancel()
	err := shutDown(patience)
	select {
	case <-a.calls.Finished():
	case <-a.engineDone():
		// Nothing can be stored any more.
	case <-patience.Done():
		a.log.Warn("SLUICE_DRAIN_TIMEOUT is over, so calls that are still at their servers are cut off")
	}
	// Before the connections close, so that the callers learn what became of their calls.
	a.calls.CutOff()
	if err != nil && shutDown(ctx) != nil {
		a.log.Warn("some requests were still running, and are cut off")
		// A call that is writing progress to a client that has stopped reading ends only with that connection.
		_ = server.Close()
	}
}

func listen(ctx context.Context, at address, sendTimeout time.Duration, handler http.Handler, log *slog.Logger) (_ *http.Server, port uint16, broken <-chan error, _ error) {
	certificates, err := keyPair("SLUICE_TLS", at.TLSCert, at.TLSKey)
	if err != nil {
		return nil, 0, nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", at.Listen)
	if err != nil {
		return nil, 0, nil, fmt.Errorf("SLUICE_LISTEN: %w", err)
	}
	// A whole reply has no time limit, since it may wait for a tool or a person.
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
		TLSConfig: &tls.Config{Certificates: certificates, MinVersion: tls.VersionTLS12},
		ErrorLog:  slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	wire.DropStalledClients(server, sendTimeout)
	failure := make(chan error, 1)
	go func() {
		if certificates != nil {
			failure <- server.ServeTLS(listener, "", "")
		} else {
			failure <- server.Serve(listener)
		}
	}()
	return server, listener.Addr().(*net.TCPAddr).AddrPort().Port(), failure, nil
}
