package launcher

import (
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// onPath puts a shell script on PATH in the engine's place.
func onPath(t *testing.T, script string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, binaryName), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
}

func TestAStartThatFailsSaysWhy(t *testing.T) {
	for want, script := range map[string]string{
		"the disk is full":                  `echo '{"error": "the disk is full"}'; exit 1`,
		"ended unexpectedly (exit status 2": `exit 2`,
		"stopped before it was ready":       `exit 0`,
		"does not answer as sluice-engine":  `echo hello; read -r _`,
	} {
		t.Run(want, func(t *testing.T) {
			onPath(t, script)
			_, err := Start(t.Context(), Options{DataDir: t.TempDir()})
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("error = %v", err)
			}
		})
	}
}

func TestAMissingEngineNamesBothWaysOut(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Start(t.Context(), Options{DataDir: t.TempDir()})
	if err == nil || !strings.Contains(err.Error(), "make build") || !strings.Contains(err.Error(), "SLUICE_DATABASE_URL") {
		t.Errorf("error = %v", err)
	}
}

func TestTheEngineGetsNeitherSecretsNorTerminalSignals(t *testing.T) {
	t.Setenv("SLUICE_MASTER_KEY", "secret")
	t.Setenv("PGPORT", "1")
	onPath(t, `echo "{\"database_url\": \"$SLUICE_MASTER_KEY$PGPORT\", \"temporal_address\": \"$$\"}"; read -r _; exit 0`)
	engine, err := Start(t.Context(), Options{DataDir: t.TempDir(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	if engine.DatabaseURL != "" {
		t.Errorf("the engine saw %q in its environment", engine.DatabaseURL)
	}
	pid, _ := strconv.Atoi(engine.TemporalAddress)
	if group, err := syscall.Getpgid(pid); err != nil || group != pid {
		t.Errorf("process %d is in group %d (%v), want its own", pid, group, err)
	}
	if err := engine.Stop(); err != nil {
		t.Error(err)
	}
}
