package e2e

import (
	"crypto/rand"
	"encoding/base64"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"sluice/internal/testkit"
)

const (
	adminEmail = "admin@example.com"
	// password is everybody's.
	password = "marker-password-7d41c9"
)

// instance is a Sluice process. Its log spans its restarts.
type instance struct {
	// URL has no final slash.
	URL string
	log output

	settings []string
	args     []string
	// adjust, if set, edits the command before each start.
	adjust  func(*exec.Cmd)
	process *process

	signIn sync.Once
	admin  *client
}

// usualSettings let Sluice reach the tests' servers, and keep limits and waits out of the way of tests that are not
// about them. With no wait, an MCP request about a held call is answered at once.
var usualSettings = []string{
	"SLUICE_BOOTSTRAP_EMAIL=" + adminEmail,
	"SLUICE_BOOTSTRAP_PASSWORD=" + password,
	"OUTBOUND_LOOPBACK_PORTS=1024-65535",
	"SLUICE_APPROVAL_WAIT=0s",
	"SLUICE_API_RATE=1000000",
	"SLUICE_HEALTH_INTERVAL=24h",
}

// outsideStores are the settings of a new deployment on the tests' engine.
func outsideStores(t testing.TB, databaseURL string) []string {
	return []string{
		"SLUICE_DATABASE_URL=" + databaseURL,
		"SLUICE_TEMPORAL_ADDRESS=" + testkit.Engine(t).TemporalAddress,
		"SLUICE_TEMPORAL_TASK_QUEUE=" + rand.Text(),
		"SLUICE_MASTER_KEY=" + newMasterKey(),
	}
}

func newMasterKey() string {
	key := make([]byte, 32)
	rand.Read(key)
	return base64.StdEncoding.EncodeToString(key)
}

// newInstance chooses a port and starts nothing.
func newInstance(t testing.TB, settings ...[]string) *instance {
	address := fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t))
	return &instance{URL: "http://" + address, args: []string{"serve"}, settings: append(slices.Concat(settings...), "SLUICE_LISTEN="+address)}
}

// start runs a deployment for this test alone. Each setting is NAME=value, and an empty value unsets the name.
func start(t testing.TB, settings ...string) *instance {
	t.Helper()
	return newInstance(t, usualSettings, outsideStores(t, testkit.Database(t)), settings).runFor(t)
}

// replica runs another process of the same deployment, for this test alone.
func (s *instance) replica(t testing.TB, settings ...string) *instance {
	t.Helper()
	return s.newReplica(t, settings...).runFor(t)
}

func (s *instance) newReplica(t testing.TB, settings ...string) *instance {
	return newInstance(t, s.settings, []string{"SLUICE_PUBLIC_URL=" + s.URL}, settings)
}

// runFor starts the instance, and stops it when the test ends.
func (s *instance) runFor(t testing.TB) *instance {
	t.Helper()
	s.log.review(t)
	t.Cleanup(func() {
		if err := s.close(); err != nil {
			t.Error(err)
		}
	})
	s.run(t)
	return s
}

// run starts the process, or starts it again after kill or stop, and returns once it is ready.
func (s *instance) run(t testing.TB) {
	t.Helper()
	cmd := command(t, s.settings, s.args...)
	if s.adjust != nil {
		s.adjust(cmd)
	}
	s.process = spawn(t, cmd, &s.log)
	for deadline := time.Now().Add(patience); !s.ready(); time.Sleep(50 * time.Millisecond) {
		if !s.process.running() || time.Now().After(deadline) {
			t.Fatalf("Sluice did not become ready:\n%s", &s.log)
		}
	}
}

func (s *instance) ready() bool {
	response, err := (&http.Client{Timeout: patience}).Get(s.URL + "/readyz")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// kill is kill -9.
func (s *instance) kill() {
	s.process.end(syscall.SIGKILL)
	s.process = nil
	connections.CloseIdleConnections()
}

// stop sends SIGTERM, and fails the test unless the process exits with 0.
func (s *instance) stop(t testing.TB) {
	t.Helper()
	if err := s.close(); err != nil {
		t.Fatal(err)
	}
}

func (s *instance) close() error {
	if s.process == nil {
		return nil
	}
	// The server would wait five seconds for a connection that was opened and never used.
	connections.CloseIdleConnections()
	code := s.process.end(syscall.SIGTERM)
	if s.process = nil; code != 0 {
		return fmt.Errorf("after SIGTERM, Sluice exited with %d", code)
	}
	return nil
}

// setting is the value that the instance runs with.
func (s *instance) setting(name string) string {
	for _, setting := range slices.Backward(s.settings) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return ""
}

// common is an instance that tests share, each in an organization of its own. The first to ask starts it.
type common struct {
	once     sync.Once
	instance *instance
}

var first, second common

func (c *common) get(t testing.TB, configure func() *instance) *instance {
	t.Helper()
	c.once.Do(func() {
		c.instance = configure()
		c.instance.run(t)
	})
	if c.instance == nil || c.instance.process == nil || !c.instance.process.running() {
		t.Fatal("the shared Sluice is not running")
	}
	c.instance.log.review(t)
	return c.instance
}

// shared is the instance for every test that needs no settings of its own, and does not stop it.
func shared(t testing.TB) *instance {
	t.Helper()
	return first.get(t, func() *instance {
		return newInstance(t, usualSettings, outsideStores(t, testkit.Engine(t).DatabaseURL))
	})
}

// sharedReplica is a second process of the shared deployment. Unlike the first, it lets MCP requests wait for a
// decision.
func sharedReplica(t testing.TB) *instance {
	t.Helper()
	s := shared(t)
	return second.get(t, func() *instance { return s.newReplica(t, "SLUICE_APPROVAL_WAIT=55s") })
}

func TestMain(m *testing.M) {
	// The tests mostly wait, so more of them run at once than there may be cores. The command line still decides.
	_ = flag.Set("test.parallel", "6")
	code := m.Run()
	for _, s := range []*instance{second.instance, first.instance} {
		if s == nil {
			continue
		}
		for _, err := range []error{s.close(), s.log.defect()} {
			if err != nil {
				fmt.Fprintln(os.Stderr, "the shared Sluice:", err)
				code = 1
			}
		}
	}
	os.Exit(code)
}
