package postgres

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

const (
	// anyMajor asks for whichever version suits a new cluster.
	anyMajor = 0
	// oldestMajor is the oldest version that a new cluster is made with.
	oldestMajor = 14
	// preferredMajor is downloaded for a new cluster.
	preferredMajor = 17
)

// Sources say where Postgres's programs may come from.
type Sources struct {
	// Installed lists folders that may hold them, in order of preference.
	Installed []string
	// Download is used when none of those has the right version. It stores what it fetches under CacheDir.
	Download embeddedpostgres.BinaryProvider
	CacheDir string
}

// DefaultSources returns PATH, the usual places of package managers, and then the checksum-pinned download.
func DefaultSources() Sources {
	cache := cacheDir()
	return Sources{Installed: usualPlaces(), Download: embeddedpostgres.DownloadProvider{CacheDir: cache}, CacheDir: cache}
}

func usualPlaces() []string {
	places := filepath.SplitList(os.Getenv("PATH"))
	patterns := []string{
		"/usr/lib/postgresql/*/bin",
		"/usr/pgsql-*/bin",
		"/usr/libexec/postgresql*",
		"/opt/homebrew/opt/postgresql*/bin",
		"/usr/local/opt/postgresql*/bin",
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/opt/conda/bin",
	}
	if prefix := os.Getenv("CONDA_PREFIX"); prefix != "" {
		places = append(places, filepath.Join(prefix, "bin"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		for _, conda := range []string{"miniforge3", "miniconda3", "anaconda3", "micromamba", ".conda"} {
			patterns = append(patterns, filepath.Join(home, conda, "bin"), filepath.Join(home, conda, "envs", "*", "bin"))
		}
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // A home folder whose name is no valid pattern just matches nothing.
		slices.Reverse(matches)              // The newest version comes first.
		places = append(places, matches...)
	}
	return places
}

// find returns a folder with programs of the given major version that the account can run.
func (s Sources) find(ctx context.Context, major int, owner account, log *slog.Logger) (string, error) {
	for _, dir := range s.Installed {
		found, err := majorIn(ctx, dir, owner)
		if err == nil && (found == major || major == anyMajor && found >= oldestMajor) {
			return dir, nil
		}
	}
	need, advice := fmt.Sprintf("this data folder needs Postgres %d", major), installCommand(major)
	if major == anyMajor {
		need, major = fmt.Sprintf("Sluice needs Postgres %d or later", oldestMajor), preferredMajor
	}
	dir, err := s.download(ctx, major, owner, log)
	if err != nil {
		return "", fmt.Errorf("%s, which is not installed where %s can run it, and could not be downloaded (%w): install it with %q",
			need, owner.name, err, advice)
	}
	return dir, nil
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// majorIn returns the major version of the server in dir. Running it also proves that the account can.
func majorIn(ctx context.Context, dir string, owner account) (int, error) {
	if !filepath.IsAbs(dir) {
		return 0, fmt.Errorf("%q is not an absolute path", dir)
	}
	for _, program := range []string{"postgres", "initdb", "pg_ctl"} {
		if _, err := exec.LookPath(filepath.Join(dir, program)); err != nil {
			return 0, err
		}
	}
	output, err := owner.command(ctx, filepath.Join(dir, "postgres"), "--version").CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("run postgres: %w: %s", err, lastLines(output))
	}
	match := versionLine.FindSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("postgres --version printed %q", lastLines(output))
	}
	return strconv.Atoi(string(match[1]))
}

func installCommand(major int) string {
	switch {
	case runtime.GOOS == "darwin" && major == anyMajor:
		return fmt.Sprintf("brew install postgresql@%d", preferredMajor)
	case runtime.GOOS == "darwin":
		return fmt.Sprintf("brew install postgresql@%d", major)
	case onPath("dnf") && major == anyMajor:
		return "sudo dnf install postgresql-server postgresql-contrib"
	case onPath("dnf"):
		return fmt.Sprintf("sudo dnf install postgresql%d-server postgresql%[1]d-contrib", major)
	case major == anyMajor:
		return "sudo apt-get install postgresql"
	default:
		return fmt.Sprintf("sudo apt-get install postgresql-%d", major)
	}
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
