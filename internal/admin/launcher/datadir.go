package launcher

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// DefaultDataDir returns the data folder to use when SLUICE_DATA_DIR is not set.
func DefaultDataDir() (string, error) {
	return defaultDataDir(os.Geteuid(), runtime.GOOS)
}

func defaultDataDir(uid int, goos string) (string, error) {
	if uid == 0 {
		// Postgres runs as another user then, who cannot enter root's home.
		return "/var/lib/sluice", nil
	}
	// The XDG specification says to ignore a relative path.
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "sluice"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("there is no default data folder (%w): set SLUICE_DATA_DIR", err)
	}
	if goos == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "sluice"), nil
	}
	return filepath.Join(home, ".local", "share", "sluice"), nil
}
