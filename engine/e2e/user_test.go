package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnOrdinaryUserRunsPostgresAsThemselves(t *testing.T) {
	t.Parallel()
	home := sandbox(t)
	dir := filepath.Join(home, "data")
	cmd := command(t, dir)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home}
	uid := uint32(os.Geteuid())
	if uid == 0 {
		const nobody = 65534
		uid = nobody
		// That user may have no way into the checkout.
		program, err := os.ReadFile(cmd.Path)
		must(t, err)
		cmd.Path, cmd.Dir = filepath.Join(home, "sluice-engine"), home
		// A parallel test that forked during the write would hold the file open, and make it unrunnable.
		syscall.ForkLock.RLock()
		err = os.WriteFile(cmd.Path, program, 0o755)
		syscall.ForkLock.RUnlock()
		must(t, err)
		must(t, os.Chown(home, nobody, nobody))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}

	e := launch(t, cmd).ready()
	e.saveNote()
	if owner := ownerOf(t, filepath.Join(dir, "postgres")); owner.Uid != uid {
		t.Errorf("the cluster belongs to user %d, want %d", owner.Uid, uid)
	}
	info, err := os.Stat(dir)
	must(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the data folder has mode %s", info.Mode())
	}
	e.stop()
}

func TestRootOpensAPrivateFolderNoFurtherThanPostgresNeeds(t *testing.T) {
	requireRoot(t)
	t.Parallel()
	dir := newDataDir(t)
	key := filepath.Join(dir, "master.key")
	must(t, os.Mkdir(dir, 0o700))
	must(t, os.WriteFile(key, []byte("secret"), 0o600))

	start(t, dir, "--throwaway")

	if ownerOf(t, filepath.Join(dir, "postgres")).Uid == 0 {
		t.Error("the cluster belongs to root")
	}
	for path, want := range map[string]os.FileMode{dir: 0o711, key: 0o600} {
		info, err := os.Stat(path)
		must(t, err)
		if owner := ownerOf(t, path); info.Mode().Perm() != want || owner.Uid != 0 {
			t.Errorf("%s has mode %s and owner %d, want %s and root", path, info.Mode(), owner.Uid, want)
		}
	}
}

func TestRootIsToldWhichFolderKeepsPostgresOut(t *testing.T) {
	requireRoot(t)
	t.Parallel()
	private := filepath.Join(sandbox(t), "private")
	must(t, os.Mkdir(private, 0o700))

	launch(t, command(t, filepath.Join(private, "deeper", "data"))).fails("cannot enter "+private+" and", "SLUICE_DATA_DIR")

	info, err := os.Stat(private)
	must(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("a folder above the data folder was changed to %s", info.Mode())
	}
}

func requireRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("only root runs Postgres as another user; .ci/run covers this")
	}
}
