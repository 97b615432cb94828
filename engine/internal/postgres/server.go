package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/engine/internal/loopback"
)

const (
	pollInterval = 25 * time.Millisecond
	// stopTimeout bounds the closing checkpoint. Without one, the next start replays the write-ahead log instead.
	stopTimeout = 15 * time.Second
)

// Options say which cluster to run, and with which programs.
type Options struct {
	// Folder is the data folder's absolute path. The caller holds its lock.
	Folder string
	// Databases are created if they are missing.
	Databases []string
	// Port is where to listen. Zero stands for any free port.
	Port uint16
	// Throwaway gives up safety against a crash of the machine, for speed.
	Throwaway bool
	Sources   Sources
	Log       *slog.Logger
}

// Server is a running Postgres.
type Server struct {
	Address  netip.AddrPort
	Password string

	process *os.Process
	done    chan struct{}
	err     error // written before done is closed
}

// Start runs the folder's Postgres, and returns once its databases accept connections.
func Start(ctx context.Context, opts Options) (*Server, error) {
	takingOver := ctx
	if Exists(opts.Folder) {
		// An engine that is stopped at once must still shut down the Postgres that a killed engine has left.
		var cancel context.CancelFunc
		takingOver, cancel = outlast(ctx, stopTimeout)
		defer cancel()
	}
	c, err := openCluster(takingOver, opts)
	if err != nil {
		return nil, err
	}
	lock, err := c.takeOver(takingOver, opts.Log)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	s, err := c.launch(ctx, lock, opts)
	if err != nil {
		return nil, fmt.Errorf("start Postgres: %w", err)
	}
	if err := s.createDatabases(ctx, opts.Databases); err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

// outlast returns a context that ends some time after ctx does.
func outlast(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return longer, cancel
}

func (c *cluster) launch(ctx context.Context, lock *os.File, opts Options) (*Server, error) {
	addresses, err := loopback.Ports{opts.Port}.FreeAddresses()
	if err != nil {
		return nil, err
	}
	logPath := c.path(logName)
	_ = os.Rename(logPath, logPath+".previous") // A first start has no log to keep.
	// Unlike a pipe, a file outlives a killed engine.
	output, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer output.Close()

	args := []string{
		"-D", c.path(clusterName),
		"--listen_addresses=" + loopback.IP,
		fmt.Sprintf("--port=%d", addresses[0].Port()),
		"--unix_socket_directories=",
		// Temporal takes up to 64, and a dozen Sluice processes share one engine in the tests.
		"--max_connections=400",
		// Failed statements and their details can quote stored values.
		"--log_min_error_statement=panic",
		"--log_error_verbosity=terse",
		"--log_checkpoints=off",
	}
	if opts.Throwaway {
		args = append(args, "--fsync=off")
	}
	cmd := c.owner.command(context.WithoutCancel(ctx), c.program("postgres"), args...)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.ExtraFiles = []*os.File{lock}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &Server{Address: addresses[0], Password: c.password, process: cmd.Process, done: make(chan struct{})}
	go func() {
		defer close(s.done)
		_ = cmd.Wait() // The process state says the same.
		logged, _ := os.ReadFile(logPath)
		s.err = fmt.Errorf("the Postgres server ended (%s) after logging %q: see %s",
			cmd.ProcessState, lastLines(logged), logPath)
	}()
	return s, nil
}

// URL opens the named database. It contains the password.
func (s *Server) URL(database string) string {
	address := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(Superuser, s.Password),
		Host:     s.Address.String(),
		Path:     database,
		RawQuery: "sslmode=disable",
	}
	return address.String()
}

func (s *Server) createDatabases(ctx context.Context, names []string) error {
	conn, err := s.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, name := range names {
		var exists bool
		err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&exists)
		if err == nil && !exists {
			_, err = conn.Exec(ctx, "CREATE DATABASE "+pgx.Identifier{name}.Sanitize())
		}
		if err != nil {
			return fmt.Errorf("create the database %s: %w", name, err)
		}
	}
	return nil
}

// connect waits for as long as Postgres lives, since recovery after a crash takes as long as it takes.
func (s *Server) connect(ctx context.Context) (*pgx.Conn, error) {
	const invalidPassword, cannotConnectNow = "28P01", "57P03"
	for {
		conn, err := pgx.Connect(ctx, s.URL("postgres"))
		if err == nil {
			return conn, nil
		}
		switch refusal, refused := errors.AsType[*pgconn.PgError](err); {
		case refused && refusal.Code == invalidPassword:
			return nil, fmt.Errorf("the password in %s does not open this cluster: restore that file from a backup of the data folder", passwordName)
		case refused && refusal.Code != cannotConnectNow:
			return nil, fmt.Errorf("connect to Postgres: %w", refusal)
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-s.done:
			return nil, s.err
		case <-time.After(pollInterval):
		}
	}
}

// Wait blocks until Postgres ends, and describes how it did.
func (s *Server) Wait() error {
	<-s.done
	return s.err
}

// Stop ends every session and waits for Postgres to exit.
func (s *Server) Stop() {
	// These are Postgres's fast and immediate shutdowns. Signalling fails only if it has exited already.
	_ = s.process.Signal(syscall.SIGINT)
	select {
	case <-s.done:
	case <-time.After(stopTimeout):
		_ = s.process.Signal(syscall.SIGQUIT)
		<-s.done
	}
}
