package apptest

import (
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"sluice/internal/testkit"
	"sluice/internal/testkit/program"
)

// Instance is one Sluice: a process, or an app inside the test's process. It can be stopped and started again.
type Instance struct {
	// URL has no final slash.
	URL string
	// Log spans restarts.
	Log program.Output
	// Settings are each NAME=value. Of two with one name, the later counts.
	Settings []string

	// Args are the arguments of the process.
	Args []string
	// Adjust, if set, edits the process's command before each start.
	Adjust func(*exec.Cmd)
	// Process is nil while the instance is stopped, and if it runs inside the test's process.
	Process *program.Process

	// stopInProcess is set while the instance runs inside the test's process.
	stopInProcess func()
	// pool serves Query on a shared instance, where a new session for each of thousands of queries would be slow.
	pool *pgxpool.Pool

	signIn sync.Once
	admin  *Client
}

// Start runs a deployment for this test alone. Each setting is NAME=value, and an empty value unsets the name.
func Start(t testing.TB, settings ...string) *Instance {
	t.Helper()
	return newDeployment(t, settings...).StartForTest(t)
}

func newDeployment(t testing.TB, settings ...string) *Instance {
	return NewInstance(t, UsualSettings, StoreSettings(t, testkit.MigratedDatabase(t)), settings)
}

// NewInstance chooses a port and starts nothing.
func NewInstance(t testing.TB, settings ...[]string) *Instance {
	address := fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t))
	return &Instance{
		URL:      "http://" + address,
		Args:     []string{"serve"},
		Settings: append(slices.Concat(settings...), "SLUICE_LISTEN="+address),
	}
}

// StartReplica runs another instance of the same deployment until the test ends.
func (s *Instance) StartReplica(t testing.TB, settings ...string) *Instance {
	t.Helper()
	return s.NewReplica(t, settings...).StartForTest(t)
}

// NewReplica is another instance of the same deployment. It starts nothing.
func (s *Instance) NewReplica(t testing.TB, settings ...string) *Instance {
	return NewInstance(t, s.Settings, []string{"SLUICE_PUBLIC_URL=" + s.URL}, settings)
}

// StartForTest starts the instance. When the test ends, it stops the instance and checks its log for defects.
func (s *Instance) StartForTest(t testing.TB) *Instance {
	t.Helper()
	s.Log.CheckAtEnd(t)
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	s.Start(t)
	return s
}

// Start starts the instance, or starts it again after Kill or Stop, and returns once it is ready.
func (s *Instance) Start(t testing.TB) {
	t.Helper()
	if startInProcess == nil {
		s.startProcess(t)
		return
	}
	stop, err := startInProcess(s.Settings, &s.Log)
	if err != nil {
		t.Fatalf("start Sluice: %v\n%s", err, &s.Log)
	}
	s.stopInProcess = stop
}

func (s *Instance) startProcess(t testing.TB) {
	t.Helper()
	cmd := program.Command(t, s.Settings, s.Args...)
	if s.Adjust != nil {
		s.Adjust(cmd)
	}
	s.Process = program.Start(t, cmd, &s.Log)
	deadline := time.Now().Add(testkit.Timeout)
	for !s.Ready() {
		if !s.Process.Running() || time.Now().After(deadline) {
			t.Fatalf("Sluice did not become ready:\n%s", &s.Log)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (s *Instance) running() bool {
	return s.stopInProcess != nil || (s.Process != nil && s.Process.Running())
}

// Ready reports whether the instance answers /readyz.
func (s *Instance) Ready() bool {
	response, err := (&http.Client{Timeout: testkit.Timeout}).Get(s.URL + "/readyz")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Kill is kill -9. Only a process can be killed, so a test that calls Kill belongs under e2e.
func (s *Instance) Kill() {
	s.Process.Signal(syscall.SIGKILL)
	s.Process = nil
	Transport.CloseIdleConnections()
}

// Stop is Close, and ends the test if that fails.
func (s *Instance) Stop(t testing.TB) {
	t.Helper()
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
}

// Close stops the instance gracefully, if it runs. A process gets SIGTERM, and must exit with 0.
func (s *Instance) Close() error {
	// The server would wait five seconds for a connection that was opened and never used.
	Transport.CloseIdleConnections()
	if s.stopInProcess != nil {
		s.stopInProcess()
		s.stopInProcess = nil
	}
	if s.Process == nil {
		return nil
	}
	code := s.Process.Signal(syscall.SIGTERM)
	s.Process = nil
	if code != 0 {
		return fmt.Errorf("after SIGTERM, Sluice exited with %d", code)
	}
	return nil
}

// RunCommand runs a sluice command with the instance's settings, checks its exit code and returns what it printed.
func (s *Instance) RunCommand(t testing.TB, code int, args ...string) string {
	t.Helper()
	printed, got := program.RunToEnd(t, program.Command(t, s.Settings, args...))
	if got != code {
		t.Fatalf("sluice %v exited with %d, want %d: %s", args, got, code, printed)
	}
	return printed
}
