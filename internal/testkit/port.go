package testkit

import (
	"net"
	"sync"
	"testing"
)

// givenPorts keeps two parallel tests from getting the same port before either has bound it.
var givenPorts sync.Map

// FreePort returns a loopback port that nothing listens on, and that it has not returned before.
func FreePort(t testing.TB) int {
	t.Helper()
	for {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			t.Fatalf("find a free port: %v", err)
		}
		port := listener.Addr().(*net.TCPAddr).Port
		if err := listener.Close(); err != nil {
			t.Fatalf("release port %d: %v", port, err)
		}
		if _, given := givenPorts.LoadOrStore(port, true); !given {
			return port
		}
	}
}
