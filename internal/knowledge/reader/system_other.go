//go:build !linux

package reader

import (
	"os"
	"syscall"
)

func executablePath() (string, error) { return os.Executable() }

// childAttributes keep a terminal's Ctrl-C from the child. The child learns of its parent's death when its input closes.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// raiseOOMScore has nothing to set outside Linux.
func raiseOOMScore() {}
