package commands

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/program"
)

// terminal runs the commands that reach Sluice over REST, with a key.
type terminal struct {
	t           testing.TB
	environment []string
}

func newTerminal(c *apptest.Client, scopes ...string) terminal {
	c.T.Helper()
	return terminal{c.T, []string{"SLUICE_URL=" + c.Instance.URL, "SLUICE_API_KEY=" + c.NewKey(scopes...).Key}}
}

// with is the same terminal with more variables, each NAME=value.
func (term terminal) with(variables ...string) terminal {
	return terminal{term.t, append(variables, term.environment...)}
}

// streams runs a command, which must end with the exit code.
func (term terminal) streams(exitCode int, args ...string) (stdout, stderr string) {
	term.t.Helper()
	var out, log program.Output
	cmd := program.Command(term.t, term.environment, args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitCode || log.Defect() != nil {
		term.t.Fatalf("sluice %s ended with %v, want the exit code %d:\n%s%s", strings.Join(args, " "), err, exitCode, &out, &log)
	}
	return out.String(), log.String()
}

// run is streams for a test that reads both as a person would.
func (term terminal) run(exitCode int, args ...string) string {
	term.t.Helper()
	stdout, stderr := term.streams(exitCode, args...)
	return stdout + stderr
}
