package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

func TestASecondEngineIsRefusedByName(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	first := start(t, dir)
	first.saveNote()
	for _, flags := range [][]string{nil, {"--throwaway"}} {
		launch(t, command(t, dir, flags...)).fails("another Sluice", strconv.Itoa(first.cmd.Process.Pid), dir)
	}
	first.checkNote()
}

func TestARestartWaitsForTheEngineOfAKilledSluice(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	old := start(t, dir)
	old.saveNote()

	// A killed parent's ends of both pipes close at once.
	restarted := launch(t, command(t, dir))
	must(t, old.log.Close())
	must(t, old.stdin.Close())

	restarted.ready().checkNote()
	old.stopsCleanly()
}

func TestAClosedLogDoesNotEndTheEngine(t *testing.T) {
	t.Parallel()
	e := launch(t, command(t, newDataDir(t), "--throwaway"))
	must(t, e.log.Close())
	e.ready().stop()
}

func TestThePostgresOfAKilledEngineIsTakenOver(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	killed := start(t, dir)
	killed.saveNote()
	must(t, killed.cmd.Process.Kill())
	killed.wait()
	if !postgresAnswers(killed) {
		t.Fatal("Postgres did not outlive its engine, so there is nothing to take over")
	}

	next := start(t, dir)
	next.checkNote()
	next.stop()
	if postgresAnswers(killed) || postgresAnswers(next) {
		t.Error("a Postgres is still running")
	}
}

func TestAReusedProcessIDIsLeftAlone(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	before := start(t, dir)
	before.saveNote()
	before.stop()

	// After a power cut, the id that Postgres recorded may belong to anything of the same user.
	cluster := filepath.Join(dir, "postgres")
	owner := ownerOf(t, cluster)
	bystander := exec.CommandContext(t.Context(), "sleep", "300")
	bystander.Dir = "/"
	bystander.SysProcAttr = &syscall.SysProcAttr{Credential: owner}
	must(t, bystander.Start())
	pidFile := filepath.Join(cluster, "postmaster.pid")
	must(t, os.WriteFile(pidFile, fmt.Appendf(nil, "%d\n%s\n1\n\n", bystander.Process.Pid, cluster), 0o600))
	must(t, os.Chown(pidFile, int(owner.Uid), int(owner.Gid)))

	start(t, dir).checkNote()

	must(t, bystander.Process.Kill())
	_ = bystander.Wait()
	if signal := bystander.ProcessState.Sys().(syscall.WaitStatus).Signal(); signal != syscall.SIGKILL {
		t.Errorf("the bystander ended by %q, not by this test's kill", signal)
	}
}
