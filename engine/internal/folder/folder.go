// Package folder gives one engine at a time the use of a data folder, and publishes that engine's addresses in it.
package folder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"sluice/engine/internal/lockfile"
)

// The package sluice/internal/admin/launcher reads these files too.
const (
	lockName   = "engine.lock"
	statusName = "engine.json"
)

// throwawayName marks a folder whose databases a throwaway engine made, and so may delete.
const throwawayName = "throwaway"

const (
	// servingTimeout is how long a serving engine gets to notice that its Sluice is gone, and withdraw its status.
	servingTimeout = 3 * time.Second
	// busyTimeout is how long an engine that is starting or stopping gets to finish.
	busyTimeout = time.Minute
)

// Status describes a serving engine.
type Status struct {
	DatabaseURL     string   `json:"database_url"`
	TemporalAddress string   `json:"temporal_address"`
	Ports           []uint16 `json:"ports"`
	PID             int      `json:"pid"`
	ParentPID       int      `json:"parent_pid"`
}

// Folder is a data folder whose lock this process holds.
type Folder struct {
	// Path is absolute and has no symbolic links.
	Path string
	lock *os.File
}

// Claim makes the folder if need be and takes its lock. It waits for an engine that is on its way out, and refuses
// to wait for one that keeps serving.
func Claim(ctx context.Context, path string, log *slog.Logger) (*Folder, error) {
	began := time.Now()
	notServing := began
	for attempt := 0; ; attempt++ {
		folder, err := tryClaim(path)
		if err == nil {
			return folder, nil
		}
		if !errors.Is(err, lockfile.ErrHeld) {
			return nil, fmt.Errorf("cannot use the data folder %s (%w): set SLUICE_DATA_DIR to a folder that this user may write to", path, err)
		}
		if attempt == 0 {
			log.Info("waiting for the data folder's lock", "folder", path)
		}
		switch holder, serving := readStatus(path); {
		case serving && time.Since(notServing) > servingTimeout:
			return nil, fmt.Errorf("another Sluice (process %d, with sluice-engine as process %d) is already using the data folder %s: "+
				"stop it, or set SLUICE_DATA_DIR to another folder", holder.ParentPID, holder.PID, path)
		case time.Since(began) > busyTimeout:
			return nil, fmt.Errorf("another sluice-engine has been starting or stopping on the data folder %s for %s: "+
				"end that process, or set SLUICE_DATA_DIR to another folder", path, busyTimeout)
		case !serving:
			notServing = time.Now()
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(25 * time.Millisecond):
		}
	}
}

func tryClaim(path string) (*Folder, error) {
	mode := fs.FileMode(0o700)
	if os.Geteuid() == 0 {
		mode = 0o711 // Postgres runs as another user then, who must be able to pass through.
	}
	if err := os.MkdirAll(path, mode); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	lock, err := lockfile.Try(filepath.Join(path, lockName))
	if err != nil {
		return nil, err
	}
	folder := &Folder{Path: path, lock: lock}
	// A killed engine leaves its status behind.
	if err := folder.Withdraw(); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return folder, nil
}

func readStatus(path string) (Status, bool) {
	var status Status
	data, err := os.ReadFile(filepath.Join(path, statusName))
	serving := err == nil && json.Unmarshal(data, &status) == nil
	return status, serving
}

// Publish tells other processes of this user that the engine is serving, and where.
func (f *Folder) Publish(status Status) error {
	data, err := json.Marshal(status)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(f.Path, statusName), data, 0o600)
}

// Withdraw tells other processes that the engine is not serving, so that one that wants the folder waits for it.
func (f *Folder) Withdraw() error {
	return f.remove(statusName)
}

// IsThrowaway reports whether the last engine on the folder was a throwaway engine.
func (f *Folder) IsThrowaway() bool {
	_, err := os.Stat(filepath.Join(f.Path, throwawayName))
	return err == nil
}

// SetThrowaway records whether this engine is a throwaway engine.
func (f *Folder) SetThrowaway(throwaway bool) error {
	if !throwaway {
		return f.remove(throwawayName)
	}
	return os.WriteFile(filepath.Join(f.Path, throwawayName), nil, 0o600)
}

func (f *Folder) remove(name string) error {
	if err := os.Remove(filepath.Join(f.Path, name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Release gives up the lock.
func (f *Folder) Release() error {
	return f.lock.Close()
}
