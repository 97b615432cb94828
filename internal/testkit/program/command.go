package program

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sluice/internal/testkit"
)

// Binary is the path of the sluice program that tests run.
func Binary(t testing.TB) string {
	t.Helper()
	path := cmp.Or(os.Getenv("SLUICE_TEST_BINARY"), filepath.Join(testkit.Root(t), ".tools", "bin", "sluice-race"))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run make test, which builds it", err)
	}
	return path
}

// Command is a sluice command whose environment holds only PATH, HOME and the settings, each NAME=value. Of two
// settings with one name, the later counts.
func Command(t testing.TB, settings []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Binary(t), args...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "GORACE=atexit_sleep_ms=0"}, settings...)
	return cmd
}

// RunToEnd runs a command, and returns what it printed and its exit code.
func RunToEnd(t testing.TB, cmd *exec.Cmd) (printed string, exitCode int) {
	t.Helper()
	var log Output
	log.CheckAtEnd(t)
	exitCode = Start(t, cmd, &log).Wait()
	return log.String(), exitCode
}
