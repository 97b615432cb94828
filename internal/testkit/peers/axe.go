package peers

import (
	"os"
	"path/filepath"
	"testing"

	"sluice/internal/testkit"
)

// Axe is the source of axe-core, which checks the accessibility of the page that runs it.
func Axe(t testing.TB) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(testkit.Root(t), "internal", "testkit", "peers", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatalf("axe-core is not installed: run `make test`, or `npm ci` in internal/testkit/peers: %v", err)
	}
	return string(source)
}
