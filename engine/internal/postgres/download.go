package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// pinned lists the releases whose checksums the library carries.
var pinned = map[int]embeddedpostgres.PostgresVersion{
	15: embeddedpostgres.V15,
	16: embeddedpostgres.V16,
	17: embeddedpostgres.V17,
	18: embeddedpostgres.V18,
}

// cacheDir returns the folder for downloads, or "" if this user has none.
func cacheDir() string {
	if os.Geteuid() == 0 {
		return "/var/cache/sluice" // Postgres's user cannot enter root's home.
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "sluice")
}

// download returns the folder of a pinned release's programs, fetching it unless it is cached.
func (s Sources) download(ctx context.Context, major int, owner account, log *slog.Logger) (string, error) {
	release, ok := pinned[major]
	if !ok {
		return "", errors.New("no download of that version is pinned")
	}
	if s.CacheDir == "" {
		return "", errors.New("HOME is not set, so there is no cache folder")
	}
	log.Info("no matching Postgres is installed: using a download, which is fetched once", "release", release, "cache", s.CacheDir)
	installation, err := s.Download.Acquire(ctx, embeddedpostgres.BinaryRequest{Version: release, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", err
	}
	// The lease only holds off the library's pruning, which is never run on this cache.
	if installation.Release != nil {
		if err := installation.Release(); err != nil {
			return "", err
		}
	}
	if owner.credential != nil {
		if err := share(s.CacheDir); err != nil {
			return "", err
		}
	}
	dir := filepath.Join(installation.Dir, "bin")
	if _, err := majorIn(ctx, dir, owner); err != nil {
		return "", fmt.Errorf("the download does not run on this system: %w", err)
	}
	return dir, nil
}

// share lets every user read and run what is under dir. The library keeps its cache private, but root's is used by
// Postgres's user.
func share(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		readAndRun := info.Mode().Perm() & 0o500
		return root.Chmod(path, info.Mode().Perm()|readAndRun>>3|readAndRun>>6)
	})
}
