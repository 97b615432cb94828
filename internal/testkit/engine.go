package testkit

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"sluice/internal/admin/launcher"
)

// EngineFolderVariable names the data folder of an engine that is running already. The command withengine sets it, so
// that every package of a test run shares one engine.
const EngineFolderVariable = "SLUICE_TEST_ENGINE"

// Engine returns the Postgres and Temporal that tests share. Unless EngineFolderVariable names an engine, the first use
// starts one, which stops and removes its folder when the test binary exits.
func Engine(t testing.TB) *launcher.Engine {
	t.Helper()
	engine, err := sharedEngine()
	if err != nil {
		t.Fatalf("start the engine: %v", err)
	}
	return engine
}

var sharedEngine = sync.OnceValues(func() (*launcher.Engine, error) {
	folder := os.Getenv(EngineFolderVariable)
	if folder == "" {
		engine, _, err := StartEngine()
		return engine, err
	}
	engine, running := launcher.Running(folder)
	if !running {
		return nil, fmt.Errorf("%s names %s, where no engine is running", EngineFolderVariable, folder)
	}
	return engine, nil
})

// StartEngine starts a throwaway engine in a new folder. Tests call Engine instead.
func StartEngine() (engine *launcher.Engine, folder string, err error) {
	root, err := findRoot()
	if err != nil {
		return nil, "", err
	}
	binary := filepath.Join(root, "bin", "sluice-engine")
	if _, err := os.Stat(binary); err != nil {
		return nil, "", fmt.Errorf("%w: run make test, which builds it", err)
	}
	folder, err = os.MkdirTemp("", "sluice-test-")
	if err != nil {
		return nil, "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	engine, err = launcher.Start(ctx, launcher.Options{
		DataDir:   folder,
		Throwaway: true,
		Binary:    binary,
		Log:       slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	return engine, folder, err
}
