package e2e

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"sluice/engine/internal/folder"
	"sluice/engine/internal/loopback"
)

const timeout = 2 * time.Minute

// engine is one run of the program.
type engine struct {
	folder.Status
	t       *testing.T
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	log     io.Closer
	reports *json.Decoder
	exited  chan struct{}
}

type report struct {
	folder.Status
	Error string `json:"error"`
}

// sandbox returns a folder that every user can enter, which t.TempDir's is not.
func sandbox(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "sluice-engine-test-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	must(t, os.Chmod(dir, 0o755))
	dir, err = filepath.EvalSymlinks(dir)
	must(t, err)
	return dir
}

func newDataDir(t *testing.T) string {
	t.Helper()
	return filepath.Join(sandbox(t), "Ada's data folder")
}

func command(t *testing.T, dataDir string, flags ...string) *exec.Cmd {
	t.Helper()
	binary, err := filepath.Abs("../../bin/sluice-engine")
	must(t, err)
	if _, err := os.Stat(binary); err != nil {
		t.Fatalf("%v: run make test, which builds it", err)
	}
	cmd := exec.Command(binary, append([]string{"--data-dir", dataDir}, flags...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	return cmd
}

// launch starts the program without waiting for it. Its pipes are the test's own, so they stay readable after it exits.
func launch(t *testing.T, cmd *exec.Cmd) *engine {
	t.Helper()
	stdin, err := cmd.StdinPipe()
	must(t, err)
	reports, stdout, err := os.Pipe()
	must(t, err)
	log, stderr, err := os.Pipe()
	must(t, err)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	must(t, errors.Join(cmd.Start(), stdout.Close(), stderr.Close(), reports.SetReadDeadline(time.Now().Add(timeout))))

	e := &engine{t: t, cmd: cmd, stdin: stdin, log: log, reports: json.NewDecoder(reports), exited: make(chan struct{})}
	logged := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(log)
		logged <- text
	}()
	go func() {
		defer close(e.exited)
		_ = cmd.Wait()
	}()
	t.Cleanup(func() {
		_ = stdin.Close()
		e.wait()
		if text := <-logged; t.Failed() {
			t.Logf("the engine's log:\n%s", text)
		}
		_, _ = reports.Close(), log.Close()
	})
	return e
}

func start(t *testing.T, dataDir string, flags ...string) *engine {
	t.Helper()
	return launch(t, command(t, dataDir, flags...)).ready()
}

func (e *engine) next() report {
	e.t.Helper()
	var r report
	must(e.t, e.reports.Decode(&r))
	return r
}

func (e *engine) ready() *engine {
	e.t.Helper()
	r := e.next()
	if r.Error != "" {
		e.t.Fatalf("the engine failed: %s", r.Error)
	}
	e.Status = r.Status
	return e
}

// fails checks that the engine exits with an error that contains each of the words.
func (e *engine) fails(words ...string) {
	e.t.Helper()
	message := e.next().Error
	for _, word := range words {
		if !strings.Contains(message, word) {
			e.t.Fatalf("the error %q does not mention %q", message, word)
		}
	}
	if code := e.wait(); code != 1 {
		e.t.Errorf("exit status = %d, want 1", code)
	}
}

func (e *engine) wait() int {
	e.t.Helper()
	select {
	case <-e.exited:
	case <-time.After(timeout):
		_ = e.cmd.Process.Kill()
		e.t.Fatal("the engine did not exit")
	}
	return e.cmd.ProcessState.ExitCode()
}

func (e *engine) stop() {
	e.t.Helper()
	must(e.t, e.stdin.Close())
	e.stopsCleanly()
}

func (e *engine) stopsCleanly() {
	e.t.Helper()
	if code := e.wait(); code != 0 {
		e.t.Fatalf("exit status = %d, want 0: %s", code, e.next().Error)
	}
}

// query returns the one text value that the statement selects.
func (e *engine) query(statement string) string {
	e.t.Helper()
	conn, err := pgx.Connect(e.t.Context(), e.DatabaseURL)
	must(e.t, err)
	defer conn.Close(e.t.Context())
	results, err := conn.PgConn().Exec(e.t.Context(), statement).ReadAll()
	must(e.t, err)
	return string(results[len(results)-1].Rows[0][0])
}

func (e *engine) saveNote() {
	e.t.Helper()
	e.query("CREATE TABLE notes (note text); INSERT INTO notes VALUES ('kept') RETURNING note")
}

func (e *engine) checkNote() {
	e.t.Helper()
	if note := e.query("SELECT note FROM notes"); note != "kept" {
		e.t.Errorf("note = %q, want kept", note)
	}
}

func answers(host string, port uint16) bool {
	conn, err := net.DialTimeout("tcp", net.JoinHostPort(host, strconv.Itoa(int(port))), timeout)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}

func postgresAnswers(e *engine) bool {
	return answers(loopback.IP, e.Ports[0])
}

func postmasterPID(t *testing.T, dataDir string) int {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dataDir, "postgres", "postmaster.pid"))
	must(t, err)
	first, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(first)
	must(t, err)
	return pid
}

func ownerOf(t *testing.T, path string) *syscall.Credential {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	stat := info.Sys().(*syscall.Stat_t)
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid, NoSetGroups: true}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s for %s", timeout, what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
