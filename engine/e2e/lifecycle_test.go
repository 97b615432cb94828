package e2e

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/engine/internal/loopback"
)

func TestDataSurvivesBothWaysOfStopping(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	first := start(t, dir)
	first.saveNote()
	first.stop()
	if postgresAnswers(first) {
		t.Error("Postgres outlived the end of standard input")
	}

	second := start(t, dir)
	second.checkNote()
	must(t, second.cmd.Process.Signal(syscall.SIGTERM))
	second.stopsCleanly()
	if postgresAnswers(second) {
		t.Error("Postgres outlived SIGTERM")
	}
	if exists(filepath.Join(dir, "engine.json")) {
		t.Error("a stopped engine left its addresses behind")
	}
}

func TestServersArePrivate(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	e := start(t, dir, "--throwaway")

	for _, port := range e.Ports {
		if !answers(loopback.IP, port) {
			t.Errorf("nothing listens on the reported port %d", port)
		}
	}
	if got := e.query("SELECT current_setting('listen_addresses') || current_setting('unix_socket_directories')"); got != loopback.IP {
		t.Errorf("Postgres listens on %q", got)
	}

	config, err := pgx.ParseConfig(e.DatabaseURL)
	must(t, err)
	for _, name := range []string{"engine.json", "postgres.password", "postgres.log"} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %s", name, info.Mode())
		}
	}
	config.Password = "a guess"
	_, err = pgx.ConnectConfig(t.Context(), config)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != "28P01" {
		t.Errorf("a wrong password got %v", err)
	}
}

func TestAnOlderFoldersIndexesLeaveOutWorkflowsThatLackTheAttribute(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	startOnVisibility := func() *engine {
		e := start(t, dir)
		e.DatabaseURL = strings.Replace(e.DatabaseURL, "/sluice?", "/temporal_visibility?", 1)
		return e
	}
	older := startOnVisibility()
	older.query("DROP INDEX by_int_01; CREATE INDEX by_int_01 ON executions_visibility (namespace_id, int01); SELECT 1")
	older.stop()

	e := startOnVisibility()
	for index, want := range map[string]string{
		"by_int_01":      "(namespace_id, int01) WHERE (int01 IS NOT NULL)",
		"by_text_01":     "WHERE (text01 IS NOT NULL)",
		"by_workflow_id": "run_id)",
	} {
		if got := e.query("SELECT pg_get_indexdef('" + index + "'::regclass)"); !strings.HasSuffix(got, want) {
			t.Errorf("%s does not end with %s", got, want)
		}
	}
}

func TestThrowawayRemovesItsFolderUnlessItIsPaused(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	paused := start(t, dir, "--throwaway")
	paused.saveNote()
	_, err := io.WriteString(paused.stdin, "pause")
	must(t, err)
	paused.stop()

	resumed := start(t, dir, "--throwaway")
	resumed.checkNote()
	resumed.stop()
	if exists(dir) {
		t.Error("the folder is still there")
	}
}

func TestAnInterruptedFirstStartIsRepeated(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	interrupted := launch(t, command(t, dir))
	eventually(t, "initdb to begin", func() bool {
		return exists(filepath.Join(dir, "postgres.password"))
	})
	interrupted.stop()

	if name := start(t, dir).query("SELECT current_database()"); name != "sluice" {
		t.Errorf("database = %q", name)
	}
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		if strings.Contains(entry.Name(), ".new-") {
			t.Errorf("%s was left behind", entry.Name())
		}
	}
}

func TestTheEngineFailsWhenPostgresDies(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	e := start(t, dir)
	e.saveNote()
	must(t, syscall.Kill(postmasterPID(t, dir), syscall.SIGKILL))
	e.fails("Postgres server ended", "postgres.log")
	start(t, dir).checkNote()
}
