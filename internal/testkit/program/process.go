package program

import (
	"os/exec"
	"syscall"
	"testing"
	"time"

	"sluice/internal/testkit"
)

// Process is a command that has been started.
type Process struct {
	Cmd    *exec.Cmd
	exited chan struct{}
}

// Start starts a command, and sends what it prints to log.
func Start(t testing.TB, cmd *exec.Cmd, log *Output) *Process {
	t.Helper()
	// The delay is for a child that outlives the process and keeps its output open.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = log, log, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := &Process{Cmd: cmd, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // The exit code says it all.
		close(p.exited)
	}()
	return p
}

// Running reports whether the process has not exited yet.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Wait returns the exit code, which is -1 after a signal. A process that does not end is killed.
func (p *Process) Wait() int {
	killer := time.AfterFunc(testkit.Timeout, func() { _ = p.Cmd.Process.Kill() })
	defer killer.Stop()
	<-p.exited
	return p.Cmd.ProcessState.ExitCode()
}

// Signal sends a signal, waits for the process to exit, and returns the exit code.
func (p *Process) Signal(signal syscall.Signal) int {
	_ = p.Cmd.Process.Signal(signal) // It may have ended already.
	return p.Wait()
}
