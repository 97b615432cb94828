package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // Temporal reads the zones of schedules, and a machine may have none of its own.

	"sluice/engine/internal/loopback"
)

// errPaused is the cause of a stop after which the parent will start another engine on the same folder. The parent
// asks for it by writing "pause" to standard input before closing it.
var errPaused = errors.New("the engine is paused")

func main() {
	dataDir := flag.String("data-dir", "", "the `folder` that holds the databases; made if missing")
	throwaway := flag.Bool("throwaway", false, "remove the folder on stopping, and skip flushing to disk until then")
	var ports loopback.Ports
	flag.Var(&ports, "ports", "the `list` of ports that an earlier engine reported, to listen on in place of free ports")
	flag.Parse()
	if *dataDir == "" || flag.NArg() > 0 || (len(ports) != 0 && len(ports) != portCount) {
		flag.Usage()
		os.Exit(2)
	}

	reports := json.NewEncoder(os.Stdout)
	if len(ports) == 0 {
		ports = make(loopback.Ports, portCount)
	}
	e := engine{
		dataDir:   *dataDir,
		throwaway: *throwaway,
		ports:     ports,
		reports:   reports,
		log:       slog.New(slog.NewJSONHandler(os.Stderr, nil)),
	}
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

	ctx, dismiss := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		<-signals
		dismiss(nil)
	}()
	go func() {
		request, _ := io.ReadAll(io.LimitReader(os.Stdin, 64))
		_, _ = io.Copy(io.Discard, os.Stdin)
		if string(request) == "pause" {
			dismiss(errPaused)
			return
		}
		dismiss(nil)
	}()
	return ctx
}
