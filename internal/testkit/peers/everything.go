package peers

import (
	"fmt"
	"testing"
)

// Transport is one of server-everything's HTTP transports.
type Transport string

// The transports, by the names that server-everything takes.
const (
	Streamable Transport = "streamableHttp"
	SSE        Transport = "sse"
)

// Server is a running peer on loopback.
type Server struct {
	URL  string
	Port int
}

// Everything starts @modelcontextprotocol/server-everything for the length of the test.
func Everything(t testing.TB, transport Transport) Server {
	t.Helper()
	n := startNode(t, []string{"PORT=0"},
		"--require", "./loopback.cjs", "node_modules/@modelcontextprotocol/server-everything/dist/index.js", string(transport))
	port := n.awaitPort(t, "server-everything")
	n.drain()
	path := map[Transport]string{Streamable: "/mcp", SSE: "/sse"}[transport]
	return Server{URL: fmt.Sprintf("http://127.0.0.1:%d%s", port, path), Port: port}
}
