package peers

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"sluice/internal/testkit"
)

// GoFixture starts the go-sdk's server for the conformance suite. A stateful one speaks only the old era.
func GoFixture(t testing.TB, stateful bool) Server {
	t.Helper()
	port := testkit.FreePort(t)
	address := fmt.Sprint("127.0.0.1:", port)
	cmd := exec.Command(filepath.Join(testkit.Root(t), ".tools", "bin", "everything-server"), "-http", address, "-stateless="+strconv.FormatBool(!stateful))
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v: run make test, which builds it", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	testkit.Eventually(t, "the go-sdk's server to start", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
	return Server{URL: "http://" + address + "/mcp", Port: port}
}

var resultFolder = regexp.MustCompile(`^server-(.+)-\d{4}-\d\d-\d\dT`)

// RunServerScenarios tests the server at a URL, and returns each scenario's checks. The selection is the suite's own
// arguments.
func RunServerScenarios(t testing.TB, url string, selection ...string) map[string][]Check {
	t.Helper()
	results := t.TempDir()
	n := startNode(t, nil, append([]string{"--require", "./conformance.cjs", conformanceSuite, "server", "--url", url, "--output-dir", results}, selection...)...)
	<-n.drain()
	folders, _ := os.ReadDir(results)
	found := map[string][]Check{}
	for _, folder := range folders {
		if match := resultFolder.FindStringSubmatch(folder.Name()); match != nil {
			found[match[1]] = readChecks(t, filepath.Join(results, folder.Name()), n)
		}
	}
	if len(found) == 0 {
		t.Fatalf("the conformance suite ran nothing for %q: %s", selection, n.stderr())
	}
	return found
}
