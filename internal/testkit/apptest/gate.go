package apptest

import (
	"io"
	"net"
	"sync/atomic"
	"testing"
)

// Gate is a TCP proxy that closes every connection until Open is set.
type Gate struct {
	Address string
	Open    atomic.Bool
}

// NewGate puts a closed gate before an address, until the test ends.
func NewGate(t testing.TB, to string) *Gate {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	g := &Gate{Address: listener.Addr().String()}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go g.pass(conn, to)
		}
	}()
	return g
}

func (g *Gate) pass(conn net.Conn, to string) {
	defer conn.Close()
	if !g.Open.Load() {
		return
	}
	far, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	go func() {
		defer far.Close()
		_, _ = io.Copy(far, conn)
	}()
	_, _ = io.Copy(conn, far)
}
