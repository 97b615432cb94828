package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"sluice/internal/core/telemetry"
)

// observation is how the operator watches Sluice.
type observation struct {
	LogLevel      slog.Level `env:"SLUICE_LOG_LEVEL" default:"info" help:"debug, info, warn or error."`
	LogFormat     string     `env:"SLUICE_LOG_FORMAT" default:"text" help:"text or json."`
	MetricsListen string     `env:"SLUICE_METRICS_LISTEN" help:"An address and a port for Prometheus metrics and Go's profiles, which need no sign-in."`
}

func (o observation) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: o.LogLevel}
	if o.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// observe starts the traces and the metrics that the settings ask for.
func (a *app) observe(ctx context.Context) error {
	stop, err := telemetry.ExportTraces(ctx, version(), a.log)
	if err != nil {
		return fmt.Errorf("the OTEL_ settings: %w", err)
	}
	if a.closers = append(a.closers, stop); a.settings.Observation.MetricsListen == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.settings.Observation.MetricsListen)
	if err != nil {
		return fmt.Errorf("SLUICE_METRICS_LISTEN: %w", err)
	}
	server := &http.Server{Handler: telemetry.Handler(a.db.Gauges(), telemetry.InFlight(a.budgets)), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	go func() { _ = server.Serve(listener) }() // It ends only when it is closed.
	a.closers = append(a.closers, func() { _ = server.Close() })
	return nil
}
