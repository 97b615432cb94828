package testkit

import (
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"
)

// These ports lie below those that Linux and macOS hand out by themselves. Such a port could go to another listener
// while a slow process is starting or a server is stopped.
const (
	firstPort = 20_000
	portCount = 12_000
	portTries = 1000
)

// A process goes through the ports in an order of its own, and so uses none again soon. A program that several tests
// share may still contact the server of a test that has ended.
var (
	portOrder  = rand.Perm(portCount)
	portsTried atomic.Int64
)

// FreePort returns a loopback port that nothing listens on. No other test gets the port until this test has ended, in
// this process or in another.
func FreePort(t testing.TB) int {
	t.Helper()
	loopback := net.IPv4(127, 0, 0, 1)
	for range portTries {
		port := firstPort + portOrder[portsTried.Add(1)%portCount]
		// The UDP port of the same number is the reservation.
		reservation, err := net.ListenUDP("udp4", &net.UDPAddr{IP: loopback, Port: port})
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = reservation.Close() })
		if listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: loopback, Port: port}); err == nil && listener.Close() == nil {
			return port
		}
	}
	t.Fatalf("found no free port in %d tries", portTries)
	return 0
}
