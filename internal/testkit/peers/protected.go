package peers

import (
	"fmt"
	"testing"

	"sluice/internal/testkit"
)

// Protected is an MCP server and the authorization server whose tokens it takes, both on loopback.
type Protected struct {
	Server
	// AuthURL is the authorization server's origin.
	AuthURL  string
	AuthPort int
}

// ProtectedExample starts the TypeScript SDK's example server with OAuth, for the length of the test. It takes only
// tokens that were issued for its URL. Its tool "greet" answers {"name":"Ada"} with "Hello, Ada!".
//
// A browser has nothing to fill or press: the authorization endpoint redirects back at once. The provider registers
// anyone, issues tokens for an hour, and neither refreshes nor revokes them.
func ProtectedExample(t testing.TB) Protected {
	t.Helper()
	// The example writes its ports into its metadata before it binds them, so it cannot be left to choose.
	port, authPort := testkit.FreePort(t), testkit.FreePort(t)
	n := startNode(t, []string{fmt.Sprint("MCP_PORT=", port), fmt.Sprint("MCP_AUTH_PORT=", authPort)},
		"--require", "./loopback.cjs",
		"node_modules/@modelcontextprotocol/sdk/dist/esm/examples/server/simpleStreamableHttp.js", "--oauth", "--oauth-strict")
	for range 2 {
		n.awaitPort(t, "the SDK's protected example")
	}
	n.drain()
	return Protected{
		Server:  Server{URL: fmt.Sprintf("http://localhost:%d/mcp", port), Port: port},
		AuthURL: fmt.Sprintf("http://localhost:%d", authPort), AuthPort: authPort,
	}
}
