package durability

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// engineStatus is what a serving engine writes to its data folder.
type engineStatus struct {
	PID         int
	Ports       []uint16
	DatabaseURL string `json:"database_url"`
}

func readEngineStatus(t *testing.T, folder string) engineStatus {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, "engine.json"))
	assert.NoError(t, err)
	return apptest.Decode[engineStatus](t, string(text))
}

func postmasterPID(t *testing.T, folder string) int {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, "postgres", "postmaster.pid"))
	assert.NoError(t, err)
	firstLine, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(firstLine)
	assert.NoError(t, err)
	return pid
}

func kill(t *testing.T, pid int) {
	t.Helper()
	if pid <= 1 {
		t.Fatalf("the data folder gives the process id %d", pid)
	}
	assert.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
}

// whileFrozen keeps Sluice from reacting until a fault is complete.
func whileFrozen(t *testing.T, sluice *apptest.Instance, cause func()) {
	t.Helper()
	process := sluice.Process.Cmd.Process
	assert.NoError(t, process.Signal(syscall.SIGSTOP))
	defer func() { assert.NoError(t, process.Signal(syscall.SIGCONT)) }()
	cause()
}

func awaitLog(t *testing.T, sluice *apptest.Instance, words string, times int) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprintf("the log to say %q %d times", words, times), func() bool {
		return strings.Count(sluice.Log.String(), words) >= times
	})
}

func awaitRestarts(t *testing.T, sluice *apptest.Instance, count int) {
	t.Helper()
	awaitLog(t, sluice, "the embedded engine is serving again", count)
	testkit.Eventually(t, "/readyz", sluice.Ready)
}

func loopbackAddress(port uint16) string { return fmt.Sprint("127.0.0.1:", port) }

func TestSluiceStartsItsEngineAgain(t *testing.T) {
	t.Parallel()
	folder := testkit.DataDir(t)
	sluice := apptest.NewInstance(t, apptest.UsualSettings, []string{"SLUICE_DATA_DIR=" + folder}).StartForTest(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	held := s.Hold(`{"text":"held"}`)
	first := readEngineStatus(t, folder)

	// The engine is killed, and no other can start while this test has Temporal's port.
	var squatter net.Listener
	whileFrozen(t, sluice, func() {
		kill(t, first.PID)
		testkit.Eventually(t, "Temporal's port to be free", func() bool {
			var err error
			squatter, err = net.Listen("tcp", loopbackAddress(first.Ports[1]))
			return err == nil
		})
	})
	awaitLog(t, sluice, fmt.Sprintf("take the port %d back", first.Ports[1]), 1)
	s.Bot.Send("GET", "/healthz", nil).Want(200)
	s.Bot.Send("GET", "/readyz", nil).Refused(503, "cannot reach its database")
	s.Owner.Get("/approvals").Refused(503, "cannot reach its database")
	second := apptest.NewInstance(t, sluice.Settings)
	assert.Contains(t, second.RunCommand(t, 1, "serve"), "another Sluice")

	// A command waits for Sluice's engine, and starts none of its own.
	assert.NoError(t, squatter.Close())
	sluice.RunCommand(t, 0, "backup", filepath.Join(t.TempDir(), "backup"))
	assert.Equal(t, "the ports", readEngineStatus(t, folder).Ports, first.Ports)
	awaitRestarts(t, sluice, 1)

	kill(t, postmasterPID(t, folder))
	awaitRestarts(t, sluice, 2)
	assert.Equal(t, "the ports", readEngineStatus(t, folder).Ports, first.Ports)

	s.WantEffects()
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{"text":"held"}`)

	// Sluice is told to stop just as its engine is killed, which leaves Postgres running.
	whileFrozen(t, sluice, func() {
		kill(t, readEngineStatus(t, folder).PID)
		assert.NoError(t, sluice.Process.Cmd.Process.Signal(syscall.SIGTERM))
	})
	assert.Equal(t, "the exit code", sluice.Process.Wait(), 0)
	if conn, err := net.Dial("tcp", loopbackAddress(first.Ports[0])); err == nil {
		_ = conn.Close()
		t.Error("Postgres outlived Sluice")
	}
}
