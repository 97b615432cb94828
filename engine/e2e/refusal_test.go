package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFolderThatCannotBeServedIsKeptIntact(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	e := start(t, dir)
	e.saveNote()
	e.stop()

	launch(t, command(t, dir, "--throwaway")).fails("already holds a database")

	for _, damage := range []struct {
		file, content string
		words         []string
	}{
		// No download of version 11 is pinned, so this reaches for no network.
		{"postgres/PG_VERSION", "11\n", []string{"needs Postgres 11", "install it with"}},
		{"postgres/PG_VERSION", "", []string{"PG_VERSION", "backup"}},
		{"postgres.password", "another", []string{"postgres.password", "backup"}},
	} {
		path := filepath.Join(dir, damage.file)
		original, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, []byte(damage.content), 0o600))
		launch(t, command(t, dir)).fails(damage.words...)
		must(t, os.WriteFile(path, original, 0o600))
	}

	start(t, dir).checkNote()
}

func TestAFileIsNoDataFolder(t *testing.T) {
	t.Parallel()
	path := filepath.Join(sandbox(t), "file")
	must(t, os.WriteFile(path, nil, 0o600))
	launch(t, command(t, path)).fails(path, "SLUICE_DATA_DIR")
}
