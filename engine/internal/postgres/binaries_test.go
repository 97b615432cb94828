package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

var quiet = slog.New(slog.DiscardHandler)

// setUp returns a folder that Postgres's user can enter, and that user.
func setUp(t *testing.T) (string, account) {
	t.Helper()
	dir, err := os.MkdirTemp("", "sluice-postgres-test-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	must(t, os.Chmod(dir, 0o755))
	owner, err := accountFor(filepath.Join(dir, clusterName))
	must(t, err)
	return dir, owner
}

// install makes a folder of programs that do no more than state a version.
func install(t *testing.T, dir, version string, mode os.FileMode, programs ...string) string {
	t.Helper()
	must(t, os.MkdirAll(dir, mode))
	for _, program := range programs {
		must(t, os.WriteFile(filepath.Join(dir, program), fmt.Appendf(nil, "#!/bin/sh\necho '%s (PostgreSQL) %s'\n", program, version), mode))
	}
	return dir
}

var allPrograms = []string{"postgres", "initdb", "pg_ctl"}

func TestInstalledProgramsAreChosenByVersion(t *testing.T) {
	dir, owner := setUp(t)
	partial := install(t, filepath.Join(dir, "partial"), "16.2", 0o755, "postgres")
	old := install(t, filepath.Join(dir, "old"), "12.22", 0o755, allPrograms...)
	debian := install(t, filepath.Join(dir, "debian"), "15.18 (Debian 15.18-0+deb12u1)", 0o755, allPrograms...)
	beta := install(t, filepath.Join(dir, "beta"), "16beta1", 0o755, allPrograms...)
	sources := Sources{Installed: []string{"", ".", filepath.Join(dir, "absent"), partial, old, debian, beta}}

	for major, want := range map[int]string{anyMajor: debian, 12: old, 15: debian, 16: beta} {
		got, err := sources.find(t.Context(), major, owner, quiet)
		if err != nil || got != want {
			t.Errorf("find(%d) = %q, %v; want %q", major, got, err, want)
		}
	}
}

func TestADownloadThatIsNotThePinnedOneIsRefused(t *testing.T) {
	for status, cause := range map[int]string{http.StatusOK: "SHA-256 mismatch", http.StatusNotFound: "404"} {
		t.Run(cause, func(t *testing.T) {
			dir, owner := setUp(t)
			var asked atomic.Value
			mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				asked.Store(r.URL.Path)
				http.Error(w, "not Postgres", status)
			}))
			defer mirror.Close()
			sources := Sources{Download: embeddedpostgres.DownloadProvider{CacheDir: dir, BaseURL: mirror.URL}, CacheDir: dir}

			_, err := sources.find(t.Context(), 16, owner, quiet)

			if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), installCommand(16)) {
				t.Errorf("error = %v, want one with %q and the install command", err, cause)
			}
			if path, _ := asked.Load().(string); !strings.Contains(path, "postgresql-16.") {
				t.Errorf("asked for %q, want the folder's own major version", path)
			}
		})
	}
}

func TestAPrivateDownloadIsOpenedToPostgresUser(t *testing.T) {
	dir, owner := setUp(t)
	cache := filepath.Join(dir, "cache")
	release := filepath.Join(cache, "release")
	provider := embeddedpostgres.ProviderFunc(func(_ context.Context, r embeddedpostgres.BinaryRequest) (*embeddedpostgres.Installation, error) {
		if r.Version != pinned[preferredMajor] {
			return nil, errors.New("unexpected version " + string(r.Version))
		}
		install(t, filepath.Join(release, "bin"), string(r.Version), 0o700, allPrograms...)
		return &embeddedpostgres.Installation{Dir: release}, nil
	})

	got, err := Sources{Download: provider, CacheDir: cache}.find(t.Context(), anyMajor, owner, quiet)

	if want := filepath.Join(release, "bin"); err != nil || got != want {
		t.Errorf("find = %q, %v; want %q", got, err, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
