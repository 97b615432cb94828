package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"
	"time"

	"sluice/engine/internal/lockfile"
	"sluice/engine/internal/loopback"
)

const takeoverTimeout = time.Minute

// takeOver shuts down any Postgres that a killed engine left on the cluster, and returns the lock that the next one
// must inherit. Every Postgres process holds that lock, so it tells whether one is alive; a process id cannot, since
// ids are reused after a reboot or in a restarted container.
func (c *cluster) takeOver(ctx context.Context, log *slog.Logger) (*os.File, error) {
	ctx, cancel := context.WithTimeout(ctx, takeoverTimeout)
	defer cancel()
	for attempt := 0; ; attempt++ {
		lock, err := lockfile.Try(c.path(lockName))
		if err == nil {
			c.removeStalePIDFile(ctx)
			return lock, nil
		}
		if !errors.Is(err, lockfile.ErrHeld) {
			return nil, err
		}
		if attempt == 0 {
			log.Info("taking over from a Postgres that a killed engine left running")
		}
		// This fails while that Postgres has not yet written its process id, or has already removed it.
		_ = c.owner.command(ctx, c.program("pg_ctl"), "stop", "--pgdata", c.path(clusterName), "--mode", "fast", "--no-wait").Run()
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("an earlier Postgres on %s did not stop: end its processes, then start Sluice again", c.path(clusterName))
		case <-time.After(pollInterval):
		}
	}
}

// removeStalePIDFile keeps Postgres from refusing to start because some other process now has the id in the file. The
// file stays if its port answers: someone started that server by hand, and Postgres is right to refuse.
func (c *cluster) removeStalePIDFile(ctx context.Context) {
	const portLine = 3
	path := c.path(clusterName, "postmaster.pid")
	text, err := os.ReadFile(path)
	if err != nil {
		return
	}
	if lines := strings.Split(string(text), "\n"); len(lines) > portLine {
		var dialer net.Dialer
		if conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(loopback.IP, lines[portLine])); err == nil {
			_ = conn.Close()
			return
		}
	}
	if ctx.Err() == nil {
		_ = os.Remove(path) // If it stays and matters, Postgres says so.
	}
}
