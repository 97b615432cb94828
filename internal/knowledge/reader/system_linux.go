package reader

import (
	"os"
	"syscall"
)

// executablePath is the program that is running, even after an upgrade has replaced its file.
func executablePath() (string, error) { return "/proc/self/exe", nil }

// childAttributes keep a terminal's Ctrl-C from the child, and have the kernel kill it when its parent dies.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// raiseOOMScore makes this process the kernel's first choice when memory runs out.
func raiseOOMScore() {
	// Where a sandbox forbids this, the reader's own limit still holds.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
}
