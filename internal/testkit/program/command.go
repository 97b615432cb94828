package program

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"sluice/internal/testkit"
)

// build is the program that Binary names, under .tools/bin. Both builds there have the tag testbuild, which makes
// password hashes cheap and lets ShortLease work.
var build = "sluice-test"

const raceBuild = "sluice-race"

// UseRaceBuild has this package's tests run the build with the race detector. Call it from TestMain.
func UseRaceBuild() { build = raceBuild }

// RaceBuild is the setting that has a single instance run the build with the race detector.
const RaceBuild = "SLUICE_TEST_BUILD=race"

// ShortLease is the setting for a test that kills a process and waits for its leases to run out. Only the tests' builds
// read it. A living process renews each lease every two seconds, so it has four to spare on a busy machine.
const ShortLease = "SLUICE_TEST_LEASE=6s"

// Binary is the path of the sluice program that tests run. SLUICE_TEST_BINARY names another.
func Binary(t testing.TB, settings ...string) string {
	t.Helper()
	name := build
	if slices.Contains(settings, RaceBuild) {
		name = raceBuild
	}
	return mustExist(t, cmp.Or(os.Getenv("SLUICE_TEST_BINARY"), filepath.Join(testkit.Root(t), ".tools", "bin", name)))
}

// ReleasedBinary is the path of the program as users get it.
func ReleasedBinary(t testing.TB) string {
	t.Helper()
	return mustExist(t, filepath.Join(testkit.Root(t), "bin", "sluice"))
}

func mustExist(t testing.TB, path string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run make test-programs, which builds it", err)
	}
	return path
}

// Command is a sluice command whose environment holds only PATH, HOME and the settings, each NAME=value. Of two
// settings with one name, the later counts.
func Command(t testing.TB, settings []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Binary(t, settings...), args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "GORACE=atexit_sleep_ms=0"}
	// make cover sets this. It cannot set GOCOVERDIR itself, which go test replaces.
	if folder := os.Getenv("SLUICE_TEST_COVERDIR"); folder != "" {
		cmd.Env = append(cmd.Env, "GOCOVERDIR="+folder)
	}
	cmd.Env = append(cmd.Env, settings...)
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
