package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// attachTimeout covers the longest pause between two starts, and a start.
const attachTimeout = longestPause + 15*time.Second

// Running returns the addresses of the engine that is serving dataDir, if there is one and this user may read its
// files. The engine still belongs to the process that started it.
func Running(dataDir string) (*Engine, bool) {
	// A killed engine leaves its addresses behind, so only its lock shows that they are current.
	if !locked(filepath.Join(dataDir, "engine.lock")) {
		return nil, false
	}
	addresses, err := os.ReadFile(filepath.Join(dataDir, "engine.json"))
	if err != nil {
		return nil, false
	}
	var engine Engine
	if err := json.Unmarshal(addresses, &engine); err != nil {
		return nil, false
	}
	return &engine, true
}

// Attach returns the engine that is serving the data folder, and starts one if no Sluice is using the folder. If a
// Sluice is starting its engine again, Attach waits for that.
func Attach(ctx context.Context, opts Options) (*Engine, error) {
	deadline := time.Now().Add(attachTimeout)
	for {
		if engine, running := Running(opts.DataDir); running {
			return engine, nil
		}
		if !locked(opts.DataDir) {
			return Start(ctx, opts)
		}
		if CheckDisk(opts.DataDir) != nil || time.Now().After(deadline) {
			return nil, errRestarting(opts.DataDir)
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// isRestarting reports whether a [Supervisor] has the data folder, and its engine is down.
func isRestarting(dataDir string) bool {
	_, running := Running(dataDir)
	return !running && locked(dataDir)
}

func errRestarting(dataDir string) error {
	if full := checkRoom(dataDir, roomToResume); full != nil {
		return full
	}
	return fmt.Errorf("another Sluice is using the data folder %s, and is starting its engine again: its log says why", dataDir)
}

func locked(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// HasDatabase reports whether an engine has ever served dataDir. Starting one would make a database where there is none.
func HasDatabase(dataDir string) (bool, error) {
	_, err := os.Stat(filepath.Join(dataDir, "postgres"))
	if errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}
