package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Superuser is the role that the engine and Sluice connect as.
const Superuser = "sluice"

// What Postgres keeps in the data folder.
const (
	clusterName  = "postgres"
	passwordName = "postgres.password"
	logName      = "postgres.log"
	lockName     = "postgres.lock"
)

// cluster is Postgres's files in a data folder, with the user and the programs that can run them.
type cluster struct {
	folder   string
	owner    account
	programs string
	password string
}

// Exists reports whether the data folder holds a Postgres cluster.
func Exists(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, clusterName))
	return !errors.Is(err, fs.ErrNotExist)
}

// openCluster returns the folder's cluster, and creates it if there is none. It never replaces one.
func openCluster(ctx context.Context, opts Options) (*cluster, error) {
	c := &cluster{folder: opts.Folder}
	var err error
	if c.owner, err = accountFor(c.path(clusterName)); err != nil {
		return nil, err
	}
	if err := c.owner.admit(ctx, c.folder); err != nil {
		return nil, err
	}
	major, err := c.major()
	if err != nil {
		return nil, err
	}
	if c.programs, err = opts.Sources.find(ctx, major, c.owner, opts.Log); err != nil {
		return nil, err
	}
	if major == anyMajor {
		if err := c.create(ctx, opts.Throwaway, opts.Log); err != nil {
			return nil, fmt.Errorf("create a Postgres cluster in %s: %w", c.folder, err)
		}
	}
	password, err := os.ReadFile(c.path(passwordName))
	if err != nil {
		return nil, fmt.Errorf("read Postgres's password (%w): restore that file from a backup of the data folder", err)
	}
	c.password = strings.TrimSpace(string(password))
	return c, nil
}

func (c *cluster) path(names ...string) string {
	return filepath.Join(c.folder, filepath.Join(names...))
}

func (c *cluster) program(name string) string {
	return filepath.Join(c.programs, name)
}

// major returns the version that wrote the cluster, or anyMajor if there is no cluster yet.
func (c *cluster) major() (int, error) {
	if !Exists(c.folder) {
		return anyMajor, nil
	}
	path := c.path(clusterName, "PG_VERSION")
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, fmt.Errorf("read the cluster's version (%w): run Sluice as the user who made the data folder, or restore it from a backup", err)
	}
	major, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || major <= 0 {
		return 0, fmt.Errorf("%s does not hold a major version of Postgres: restore the data folder from a backup", path)
	}
	return major, nil
}

// create builds the cluster under another name and then renames it, so an interrupted first start leaves nothing that
// could be taken for data.
func (c *cluster) create(ctx context.Context, throwaway bool, log *slog.Logger) error {
	log.Info("creating the databases", "folder", c.folder, "postgres", c.programs)
	const stagePrefix = clusterName + ".new-"
	entries, err := os.ReadDir(c.folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagePrefix) {
			_ = os.RemoveAll(c.path(entry.Name())) // A killed engine's initdb may still be writing there.
		}
	}
	stage, err := os.MkdirTemp(c.folder, stagePrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	password := []byte(rand.Text())
	stagedCluster, stagedPassword := filepath.Join(stage, clusterName), filepath.Join(stage, passwordName)
	if err := errors.Join(
		writeDurably(c.path(passwordName), password),
		os.WriteFile(stagedPassword, password, 0o600),
		c.owner.give(stagedPassword),
		c.owner.give(stage),
	); err != nil {
		return err
	}
	// The C locale exists on every system, and no upgrade of the C library reorders its indexes.
	args := []string{
		"--pgdata", stagedCluster, "--username", Superuser, "--pwfile", stagedPassword,
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C",
	}
	if throwaway {
		args = append(args, "--no-sync")
	}
	if output, err := c.owner.command(ctx, c.program("initdb"), args...).CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w: %s", err, lastLines(output))
	}
	if err := os.Rename(stagedCluster, c.path(clusterName)); err != nil {
		return err
	}
	return syncPath(c.folder)
}

func writeDurably(path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	return syncPath(path)
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// lastLines returns the end of a program's output, where it says why it failed, as one line.
func lastLines(output []byte) string {
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return strings.Join(lines[max(0, len(lines)-4):], " | ")
}
