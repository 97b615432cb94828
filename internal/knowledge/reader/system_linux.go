package reader

import (
	"os"
	"syscall"
)

// ownProgram is the program that is running, even after an upgrade has replaced its file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// childAttributes keep a terminal's Ctrl-C from the child, and have the kernel kill it when its parent dies.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// preferToBeKilled makes this process the kernel's first choice when memory runs out.
func preferToBeKilled() {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) // Where a sandbox forbids it, the reader's own limit still holds.
}
