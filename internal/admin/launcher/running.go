package launcher

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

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
