package commands

import (
	"os/exec"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/program"
)

func TestTheReleasedBuildTakesNoShortcutOfTheTests(t *testing.T) {
	t.Parallel()
	stores := apptest.StoreSettings(t, testkit.MigratedDatabase(t))
	sluice := apptest.NewInstance(t, apptest.UsualSettings, stores, []string{program.ShortLease})
	sluice.Adjust = func(cmd *exec.Cmd) { cmd.Path = program.ReleasedBinary(t) }
	s := sluice.StartForTest(t).Administrator(t).NewScene("writes", mcpserver.Options{})
	cost := sluice.Query(t, "SELECT split_part(password_hash, '$', 4) FROM users")
	assert.Equal(t, "the cost of the password's hash", cost, []string{"m=19456,t=2,p=1"})

	arrived, release := s.Stall()
	defer release()
	s.Owner.Approve(s.Hold(`{}`))
	testkit.Receive(t, "the approved call", arrived)
	// The lease began after the decision.
	isFullLease := sluice.Query(t, "SELECT (due_at - decided_at >= interval '15 seconds')::text FROM calls")
	assert.Equal(t, "whether the call has a lease of 15 seconds", isFullLease, []string{"true"})
}
