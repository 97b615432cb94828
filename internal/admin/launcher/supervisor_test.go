package launcher_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/launcher"
	"sluice/internal/testkit"
	"sluice/internal/testkit/program"
)

func killPostgres(t *testing.T, cluster string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(cluster, "postmaster.pid"))
	must(t, err)
	firstLine, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(firstLine)
	if err != nil || pid <= 1 {
		t.Fatalf("postmaster.pid begins with %q", firstLine)
	}
	must(t, syscall.Kill(pid, syscall.SIGKILL))
}

func execute(t *testing.T, url, statement string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), statement)
	must(t, err)
}

func TestASupervisedThrowawayEngineKeepsItsDataUntilItIsStopped(t *testing.T) {
	t.Parallel()
	var log program.Output
	opts := options(t)
	opts.Throwaway = true
	opts.Log = slog.New(slog.NewTextHandler(&log, nil))
	supervisor, err := launcher.Supervise(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() {
		must(t, supervisor.Stop())
		if _, err := os.Stat(opts.DataDir); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("the throwaway folder is still there: %v", err)
		}
	})
	awaitLog := func(words string) {
		t.Helper()
		testkit.Eventually(t, "the log to say "+words, func() bool { return strings.Contains(log.String(), words) })
	}
	url := supervisor.Addresses().DatabaseURL
	execute(t, url, "CREATE TABLE notes ()")

	cluster := filepath.Join(opts.DataDir, "postgres")
	killPostgres(t, cluster)
	awaitLog("serving again")
	must(t, supervisor.Outage())
	execute(t, url, "SELECT FROM notes")

	// A database that has vanished is not replaced by an empty one.
	must(t, os.Rename(cluster, cluster+".moved"))
	killPostgres(t, cluster+".moved")
	awaitLog("has vanished")
	if exists, _ := launcher.HasDatabase(opts.DataDir); exists || supervisor.Outage() == nil {
		t.Errorf("a database exists: %t, and the outage is %v", exists, supervisor.Outage())
	}

	for range 3 {
		supervisor.Log().With("part", "test").Warn("a repeated warning")
		supervisor.Log().Error("a repeated error")
	}
	warnings, failures := strings.Count(log.String(), "a repeated warning"), strings.Count(log.String(), "a repeated error")
	if warnings != 1 || failures != 3 {
		t.Errorf("during the outage, the log took %d warnings and %d errors, want 1 and 3", warnings, failures)
	}
}
