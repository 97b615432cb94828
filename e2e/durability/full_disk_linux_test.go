package durability

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// onSmallDisk makes a command run with a tmpfs on the folder. The mount is in a namespace of the command's own, so it
// ends with the command.
func onSmallDisk(folder string, cmd *exec.Cmd) {
	const mount = `mount -t tmpfs -o size=256m,mode=755 tmpfs "$0" && exec `
	wrapper := []string{"unshare", "--mount", "sh", "-c", mount + `"$@"`, folder}
	if os.Geteuid() != 0 {
		// An ordinary user is root for the mount, and then itself again, since Postgres does not run as root.
		asItself := fmt.Sprintf(`unshare --map-user=%d --map-group=%d "$@"`, os.Geteuid(), os.Getegid())
		wrapper = []string{"unshare", "--map-root-user", "--mount", "sh", "-c", mount + asItself, folder}
	}
	cmd.Args = append(wrapper, cmd.Args...)
	cmd.Path, cmd.Err = exec.LookPath("unshare")
}

// fillDisk takes all the room that is left, until it is given back.
func fillDisk(t *testing.T, disk string) (makeRoom func()) {
	t.Helper()
	filler, err := os.Create(filepath.Join(disk, "filler"))
	assert.NoError(t, err)
	block := make([]byte, 1<<20)
	// The bound is twice the small disk, so that a mistake cannot fill a real disk.
	for written := 0; err == nil && written < 512; written++ {
		_, err = filler.Write(block)
	}
	assert.NoError(t, filler.Close())
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("filling the disk ended with %v", err)
	}
	return func() { assert.NoError(t, os.Remove(filler.Name())) }
}

// panicOnTheLog writes to the write-ahead log until Postgres needs another file for it.
func panicOnTheLog(t *testing.T, conn *pgx.Conn) {
	t.Helper()
	var err error
	for written := 0; err == nil && written < 512; written++ {
		_, err = conn.Exec(t.Context(), `SELECT pg_logical_emit_message(true, 'test', repeat('x', 1 << 20))`)
	}
	// Postgres may end the connection before it has said why.
	if failure, said := errors.AsType[*pgconn.PgError](err); err == nil || (said && failure.Severity == "ERROR") {
		t.Fatalf("Postgres did not panic: %v", err)
	}
}

func TestAFullDiskIsNamedAndSluiceGoesOnOnceThereIsRoom(t *testing.T) {
	t.Parallel()
	mountPoint := testkit.OpenDir(t)
	probe := exec.Command("true")
	onSmallDisk(mountPoint, probe)
	if printed, err := probe.CombinedOutput(); err != nil {
		t.Skipf("this system does not let the test mount a tmpfs in a namespace of its own: %v: %s", err, printed)
	}
	sluice := apptest.NewInstance(t, apptest.UsualSettings, []string{"SLUICE_DATA_DIR=" + filepath.Join(mountPoint, "data")})
	sluice.Adjust = func(cmd *exec.Cmd) { onSmallDisk(mountPoint, cmd) }
	sluice.StartForTest(t)
	disk := fmt.Sprintf("/proc/%d/root%s", sluice.Process.Cmd.Process.Pid, mountPoint)
	folder := filepath.Join(disk, "data")
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	held := s.Hold(`{"text":"held"}`)

	wantFullDisk := func(outages int) {
		t.Helper()
		awaitLog(t, sluice, "the disk is full, so the embedded engine is stopped", outages)
		s.Bot.Send("GET", "/readyz", nil).Refused(503, "disk", "full")
		testkit.Eventually(t, "the API to name the disk", func() bool {
			return strings.Contains(s.Owner.Get("/approvals").Body, "disk")
		})
		s.Owner.Get("/approvals").Refused(503, "disk", "full")
	}

	makeRoom := fillDisk(t, disk)
	wantFullDisk(1)
	doctor := apptest.NewInstance(t, sluice.Settings, []string{"SLUICE_DATA_DIR=" + folder})
	assert.Contains(t, doctor.RunCommand(t, 1, "doctor"), "FAIL  data folder  the disk of", "is full")
	logged := len(sluice.Log.String())
	for range 100 {
		s.Owner.Get("/approvals").Want(503)
	}
	if since := sluice.Log.String()[logged:]; strings.Count(since, "\n") > 10 {
		t.Errorf("the full disk floods the log:\n%s", since)
	}
	makeRoom()
	awaitRestarts(t, sluice, 1)

	// This time Postgres meets the full disk before Sluice does.
	conn, err := pgx.Connect(t.Context(), readEngineStatus(t, folder).DatabaseURL)
	assert.NoError(t, err)
	defer conn.Close(t.Context())
	whileFrozen(t, sluice, func() {
		makeRoom = fillDisk(t, disk)
		panicOnTheLog(t, conn)
	})
	wantFullDisk(2)
	makeRoom()
	awaitRestarts(t, sluice, 2)

	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{"text":"held"}`)
}
