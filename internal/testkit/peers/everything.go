package peers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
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
	for {
		line, err := n.readLine()
		if err != nil {
			t.Fatalf("start server-everything: %v", err)
		}
		report, ok := bytes.CutPrefix(line, []byte("bound "))
		if !ok {
			continue
		}
		var bound struct {
			Address string
			Port    int
		}
		if err := json.Unmarshal(report, &bound); err != nil || bound.Address != "127.0.0.1" {
			t.Fatalf("server-everything is not bound to loopback: %s", report)
		}
		// It logs every request, and would block on a full pipe.
		go func() { _, _ = io.Copy(io.Discard, n.stdout) }()
		path := map[Transport]string{Streamable: "/mcp", SSE: "/sse"}[transport]
		return Server{URL: fmt.Sprintf("http://127.0.0.1:%d%s", bound.Port, path), Port: bound.Port}
	}
}
