package testkit

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"sluice/internal/admin/launcher"
)

// Engine returns the engine that the tests of one binary share, starting it on first use. It stops, and removes its
// folder, when the test binary exits.
func Engine(t testing.TB) *launcher.Engine {
	t.Helper()
	engine, err := sharedEngine()
	if err != nil {
		t.Fatalf("start the engine: %v", err)
	}
	return engine
}

var sharedEngine = sync.OnceValues(func() (*launcher.Engine, error) {
	root, err := findRoot()
	if err != nil {
		return nil, err
	}
	binary := filepath.Join(root, "bin", "sluice-engine")
	if _, err := os.Stat(binary); err != nil {
		return nil, fmt.Errorf("%w: run make test, which builds it", err)
	}
	dir, err := os.MkdirTemp("", "sluice-test-")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	return launcher.Start(ctx, launcher.Options{
		DataDir:   dir,
		Throwaway: true,
		Binary:    binary,
		Log:       slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
})
