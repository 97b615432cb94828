package apptest

import (
	"slices"
	"testing"

	"github.com/prometheus/procfs"

	"sluice/internal/testkit/assert"
)

// DocumentReaders returns the child processes that read documents. It needs Linux.
func (s *Instance) DocumentReaders(t testing.TB) (readers []procfs.Proc) {
	t.Helper()
	all, err := procfs.AllProcs()
	assert.NoError(t, err)
	for _, p := range all {
		if stat, err := p.Stat(); err != nil || stat.PPID != s.Process.Cmd.Process.Pid {
			continue
		}
		if arguments, _ := p.CmdLine(); slices.Contains(arguments, "read-documents") {
			readers = append(readers, p)
		}
	}
	return readers
}
