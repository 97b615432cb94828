package main

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // Temporal reads the zones of schedules, and a machine may have none of its own.
)

func main() {
	dataDir := flag.String("data-dir", "", "the `folder` that holds the databases; made if missing")
	throwaway := flag.Bool("throwaway", false, "remove the folder on stopping, and skip flushing to disk until then")
	flag.Parse()
	if *dataDir == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}

	reports := json.NewEncoder(os.Stdout)
	e := engine{dataDir: *dataDir, throwaway: *throwaway, reports: reports, log: slog.New(slog.NewJSONHandler(os.Stderr, nil))}
	if err := e.run(untilDismissed()); err != nil {
		_ = reports.Encode(map[string]string{"error": err.Error()}) // With no reader left, the exit status must do.
		os.Exit(1)
	}
}

// untilDismissed returns a context that ends when the engine is asked to stop. Standard input closes
// however the parent ends, so the engine never outlives it.
func untilDismissed() context.Context {
	// A killed parent takes the other end of the log's pipe with it. By default the next log line would then end this
	// process, before it had stopped Postgres.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, dismiss := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		<-signals
		dismiss()
	}()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		dismiss()
	}()
	return ctx
}
