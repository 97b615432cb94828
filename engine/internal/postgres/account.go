package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// account is the operating-system user that Postgres's programs run as.
type account struct {
	name string
	// credential is nil when that is the engine's own user.
	credential *syscall.Credential
}

// accountFor picks the user for the cluster in dir. Postgres refuses to run as root, so root uses the cluster's
// owner, or for a new cluster an unprivileged user that the system already has.
func accountFor(dir string) (account, error) {
	if os.Geteuid() != 0 {
		return account{name: "this user"}, nil
	}
	if info, err := os.Stat(dir); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		if owner.Uid == 0 {
			return account{}, fmt.Errorf("%s belongs to root, and Postgres does not run as root: run chown -R postgres: %q", dir, dir)
		}
		return account{name: fmt.Sprintf("user %d", owner.Uid), credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, errUID := strconv.ParseUint(found.Uid, 10, 32)
		gid, errGID := strconv.ParseUint(found.Gid, 10, 32)
		if errUID == nil && errGID == nil {
			return account{name: "the user " + name, credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
		}
	}
	return account{}, errors.New("there is no user named postgres or nobody to run Postgres as: create one, or run Sluice as an ordinary user")
}

// command prepares a program to run as the account. When ctx ends, the program gets the chance to clean up.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...) //nolint:gosec // The programs are those of the installed Postgres.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGINT) }
	cmd.Dir = "/" // The account may have no access to the engine's working directory.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.credential, Setpgid: true}
	return cmd
}

// give makes the account the owner of path.
func (a account) give(path string) error {
	if a.credential == nil {
		return nil
	}
	return os.Lchown(path, int(a.credential.Uid), int(a.credential.Gid))
}

// admit lets the account pass through dir, without letting it list or read what else is there. The folders above dir
// are not the engine's to change.
func (a account) admit(ctx context.Context, dir string) error {
	if a.credential == nil || a.canEnter(ctx, dir) {
		return nil
	}
	barrier := dir
	for barrier != "/" && !a.canEnter(ctx, filepath.Dir(barrier)) {
		barrier = filepath.Dir(barrier)
	}
	if barrier != dir {
		return fmt.Errorf("under root, Postgres runs as %s, who cannot enter %s and so cannot reach %s: "+
			"set SLUICE_DATA_DIR to a folder such as /var/lib/sluice, or run chmod o+x %q", a.name, barrier, dir, barrier)
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	return os.Chmod(dir, info.Mode()|0o011)
}

// canEnter asks the kernel, because mode bits alone leave out access lists and security modules.
func (a account) canEnter(ctx context.Context, dir string) bool {
	cmd := a.command(ctx, "/bin/sh", "-c", ":")
	cmd.Dir = dir
	return cmd.Run() == nil
}
