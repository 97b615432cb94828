package chaos

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"sluice/internal/admin/launcher"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// cluster is two API and two worker processes on an engine of their own, which keeps its data when it is killed.
type cluster struct {
	t             *testing.T
	folder        string
	engine        *launcher.Engine
	apis, workers []*node
}

// node is one process of a cluster, with its own ways to Postgres and Temporal.
type node struct {
	*apptest.Instance
	postgres, temporal *valve
}

// newCluster tells at of every query. If that reports false, the query's connection breaks there.
func newCluster(t *testing.T, at func(*node, sqlMoment) bool) *cluster {
	c := &cluster{t: t, folder: testkit.DataDir(t)}
	c.startEngine()
	t.Cleanup(func() { _ = c.engine.Stop() }) // It may have been killed.
	settings := slices.Concat(apptest.UsualSettings,
		[]string{
			"SLUICE_MASTER_KEY=" + apptest.NewMasterKey(), "SLUICE_HEALTH_INTERVAL=3s",
			"SLUICE_CALL_RATE=1000000",
		})
	for _, role := range []string{"api", "api", "worker", "worker"} {
		n, databaseURL := &node{temporal: newValve(t, c.engine.TemporalAddress, nil)}, ""
		n.postgres, databaseURL = valveBefore(t, c.engine.DatabaseURL, inspectSQL(func(m sqlMoment) bool { return at(n, m) }))
		n.Instance = apptest.NewInstance(t, settings,
			[]string{"SLUICE_ROLES=" + role, "SLUICE_DATABASE_URL=" + databaseURL, "SLUICE_TEMPORAL_ADDRESS=" + n.temporal.address})
		if len(c.apis) == 0 {
			settings = append(settings, "SLUICE_PUBLIC_URL="+n.URL)
		}
		n.StartForTest(t)
		if role == "api" {
			c.apis = append(c.apis, n)
		} else {
			c.workers = append(c.workers, n)
		}
	}
	return c
}

func (c *cluster) nodes() []*node { return slices.Concat(c.apis, c.workers) }

// startEngine also leads the valves to the ports that the engine has picked.
func (c *cluster) startEngine() {
	ctx, cancel := context.WithTimeout(c.t.Context(), testkit.Timeout)
	defer cancel()
	options := launcher.Options{DataDir: c.folder, Binary: filepath.Join(testkit.Root(c.t), "bin", "sluice-engine"), Log: slog.New(slog.DiscardHandler)}
	engine, err := launcher.Start(ctx, options)
	// Temporal gives up on a start that a busy machine makes slow, and a supervisor would try again.
	for err != nil && strings.Contains(err.Error(), "deadline exceeded") && ctx.Err() == nil {
		c.t.Log("starting the engine again:", err)
		engine, err = launcher.Start(ctx, options)
	}
	assert.NoError(c.t, err)
	c.engine = engine
	for _, n := range c.nodes() {
		n.postgres.redirect(databaseAddress(c.t, engine.DatabaseURL).Host)
		n.temporal.redirect(engine.TemporalAddress)
	}
}

// killTemporal is kill -9 for the engine, in whose process Temporal runs. Postgres lives until the next start restarts it.
func (c *cluster) killTemporal() {
	c.endEngine(apptest.Decode[struct{ PID int }](c.t, c.read("engine.json")).PID, syscall.SIGKILL)
}

// crashPostgres stops it without a checkpoint, so that its next start replays the log. The engine ends with it.
func (c *cluster) crashPostgres() {
	line, _, _ := strings.Cut(c.read("postgres", "postmaster.pid"), "\n")
	pid, err := strconv.Atoi(line)
	assert.NoError(c.t, err)
	c.endEngine(pid, syscall.SIGQUIT)
}

func (c *cluster) endEngine(pid int, signal syscall.Signal) {
	if pid <= 1 {
		c.t.Fatalf("the engine's folder gives the process id %d", pid)
	}
	assert.NoError(c.t, syscall.Kill(pid, signal))
	testkit.Receive(c.t, "the engine to end", c.engine.Done())
}

func (c *cluster) read(path ...string) string {
	text, err := os.ReadFile(filepath.Join(c.folder, filepath.Join(path...)))
	assert.NoError(c.t, err)
	return string(text)
}

// heal undoes every fault, and returns once each process answers /readyz.
func (c *cluster) heal() {
	select {
	case <-c.engine.Done():
		c.startEngine()
	default:
	}
	for _, n := range c.nodes() {
		n.postgres.open()
		n.temporal.open()
		if n.Process == nil {
			n.Start(c.t)
		}
	}
	for _, n := range c.nodes() {
		waitUntil(c.t, "/readyz of "+n.URL, n.Ready)
	}
}

// query asks Postgres itself, past the valves.
func (c *cluster) query(statement string, args ...any) []string {
	c.t.Helper()
	return (&apptest.Instance{Settings: []string{"SLUICE_DATABASE_URL=" + c.engine.DatabaseURL}}).Query(c.t, statement, args...)
}

// waitUntil is [testkit.Eventually] for what takes several of Sluice's own timeouts.
func waitUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(testkit.Timeout); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s for %s", testkit.Timeout, what)
		}
	}
}
