package peers

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"sluice/internal/testkit"
)

// SigningClient is the TypeScript SDK's client with an OAuth provider that keeps everything in memory. Once it needs a
// person again, its error has the code 401.
type SigningClient struct{ client Client }

// TypeScriptSignIn has the client try url, discover and register. It returns the address that the client would open.
func TypeScriptSignIn(t testing.TB, url, redirectURL string) (c *SigningClient, authorizationURL string) {
	t.Helper()
	c = &SigningClient{Client{node: startNode(t, nil, "signing-client.js", url, redirectURL)}}
	if err := c.client.do(command{Op: "begin"}, &authorizationURL); err != nil {
		t.Fatalf("begin to sign in: %v", err)
	}
	return c, authorizationURL
}

// Finish exchanges the code that the browser brought back, and connects.
func (c *SigningClient) Finish(code string) error {
	return c.client.do(command{Op: "finish", Arguments: fmt.Appendf(nil, `{"code":%q}`, code)}, new(bool))
}

// ListTools reads the first page of tools.
func (c *SigningClient) ListTools() ([]Tool, error) { return c.client.ListTools() }

// CallTool calls a tool with arguments given in JSON, and refreshes the token if it is refused.
func (c *SigningClient) CallTool(name, arguments string) (Result, error) {
	return c.client.CallTool(name, arguments)
}

// RunAuthorizationConformance runs the suite's authorization-server scenarios against an issuer, and returns their
// checks. The client must have the redirect URI http://127.0.0.1/callback, at any port. The suite then waits while
// consent, on the caller's goroutine, takes a browser from the authorization URL to that callback.
func RunAuthorizationConformance(t testing.TB, issuer, clientID string, consent func(authorizationURL string)) (checks []Check) {
	t.Helper()
	results := t.TempDir()
	n := startNode(t, nil, "--require", "./loopback.cjs", "--require", "./conformance.cjs", conformanceSuite, "authorization",
		"--url", issuer, "--client-id", clientID, "--port", fmt.Sprint(testkit.FreePort(t)), "--output-dir", results)
	var authorizationURL []byte
	// The suite prints the address before its callback listens.
	for listening := false; authorizationURL == nil || !listening; {
		line, err := n.readLine()
		if err != nil {
			t.Fatalf("the conformance suite asked for no sign-in: %v", err)
		}
		listening = listening || bytes.HasPrefix(line, []byte("bound "))
		if bytes.HasPrefix(line, []byte(issuer+"/")) {
			authorizationURL = bytes.TrimSpace(line)
		}
	}
	ended := n.drain()
	consent(string(authorizationURL))
	<-ended
	scenarios, err := os.ReadDir(results)
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range scenarios {
		checks = append(checks, readChecks(t, filepath.Join(results, scenario.Name()), n)...)
	}
	return checks
}
