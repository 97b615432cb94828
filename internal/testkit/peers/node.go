package peers

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"sluice/internal/testkit"
)

// patience exceeds the SDK's own timeout of a minute, whose error says more than a kill.
const patience = 90 * time.Second

// node is a Node process that ends with the test.
type node struct {
	cmd    *exec.Cmd
	stdin  io.Writer
	stdout *bufio.Reader
	log    string
}

func startNode(t testing.TB, env []string, args ...string) *node {
	t.Helper()
	dir := filepath.Join(testkit.Root(t), "internal", "testkit", "peers")
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil {
		t.Fatal("the test peers are not installed: run `make test`, or `npm ci` in internal/testkit/peers")
	}
	log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()

	cmd := exec.Command("node", args...)
	// One of server-everything's tools returns its environment, so it gets none of ours.
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append([]string{"NO_COLOR=1"}, env...), log
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatalf("start Node, which the test peers need: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return &node{cmd: cmd, stdin: stdin, stdout: bufio.NewReader(stdout), log: log.Name()}
}

// readLine kills a process that stays silent, so that the test fails instead of hanging.
func (n *node) readLine() ([]byte, error) {
	impatience := time.AfterFunc(patience, func() { _ = n.cmd.Process.Kill() })
	defer impatience.Stop()
	line, err := n.stdout.ReadBytes('\n')
	if err != nil {
		said, _ := os.ReadFile(n.log)
		return nil, fmt.Errorf("the Node peer ended (%w): %s", err, said)
	}
	return line, nil
}
