package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"sluice/internal/testkit"
)

const patience = testkit.Timeout

func binary(t testing.TB) string {
	t.Helper()
	path := cmp.Or(os.Getenv("SLUICE_TEST_BINARY"), filepath.Join(testkit.Root(t), ".tools", "bin", "sluice-race"))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run make test, which builds it", err)
	}
	return path
}

// command is a sluice command whose environment holds only PATH, HOME and the settings, each NAME=value. Of two
// settings with one name, the later counts.
func command(t testing.TB, settings []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(binary(t), args...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "GORACE=atexit_sleep_ms=0"}, settings...)
	return cmd
}

// output collects what processes print.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// defects matches a data race, a panic, and the line that is logged for every 500 and for its like over MCP.
var defects = regexp.MustCompile(`WARNING: DATA RACE|panic: |fatal error: |a request failed`)

// defect quotes the first sign of a defect, if there is one.
func (o *output) defect() error {
	text := o.String()
	at := defects.FindStringIndex(text)
	if at == nil {
		return nil
	}
	return fmt.Errorf("the log shows a defect:\n%.6000s", text[strings.LastIndex(text[:at[0]], "\n")+1:])
}

// review fails the test if the output shows a defect when the test ends, and prints its end if the test has failed.
func (o *output) review(t testing.TB) {
	t.Cleanup(func() {
		if err := o.defect(); err != nil {
			t.Error(err)
		} else if text := o.String(); t.Failed() {
			t.Logf("the end of Sluice's log:\n%s", text[max(0, len(text)-3000):])
		}
	})
}

// process is one run of a command.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

func spawn(t testing.TB, cmd *exec.Cmd, log *output) *process {
	t.Helper()
	// The delay is for a child that outlives the process and keeps its output open.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = log, log, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := &process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // The exit code says it all.
		close(p.exited)
	}()
	return p
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// wait returns the exit code, which is -1 after a signal. A process that does not end is killed.
func (p *process) wait() int {
	impatience := time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() })
	defer impatience.Stop()
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) end(signal syscall.Signal) int {
	_ = p.cmd.Process.Signal(signal) // It may have ended already.
	return p.wait()
}

// finish runs a command to its end.
func finish(t testing.TB, cmd *exec.Cmd) (printed string, exitCode int) {
	t.Helper()
	var log output
	log.review(t)
	exitCode = spawn(t, cmd, &log).wait()
	return log.String(), exitCode
}
