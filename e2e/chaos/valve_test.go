package chaos

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
)

// valve is a TCP gate before one of the tests' servers, which can fail in the ways that a network does.
type valve struct {
	t       testing.TB
	address string
	// inspect, if set, makes the inspector of each connection.
	inspect func() inspector

	mu       sync.Mutex
	to       string
	listener net.Listener
	silent   bool
	pipes    map[*pipe]bool
}

// inspector sees bytes before they are passed on. If it reports false they are not, and the connection breaks.
type inspector interface {
	asked([]byte) bool
	answered([]byte) bool
}

type passAll struct{}

func (passAll) asked([]byte) bool { return true }

func (passAll) answered([]byte) bool { return true }

// pipe is one connection. It has no far end if it was made in a black hole.
type pipe struct {
	near, far net.Conn
	lost      atomic.Bool
}

func newValve(t testing.TB, to string, inspect func() inspector) *valve {
	t.Helper()
	v := &valve{t: t, address: "127.0.0.1:0", to: to, inspect: inspect, pipes: map[*pipe]bool{}}
	v.open()
	t.Cleanup(v.refuse)
	return v
}

// open lets new connections through. Those that a black hole took stay lost, as they do after a failover.
func (v *valve) open() {
	v.t.Helper()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.silent = false
	if v.listener != nil {
		return
	}
	testkit.Eventually(v.t, "the port "+v.address, func() bool {
		listener, err := net.Listen("tcp", v.address)
		v.listener = listener
		return err == nil
	})
	v.address = v.listener.Addr().String()
	go func(listener net.Listener) {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go v.serve(near)
		}
	}(v.listener)
}

// redirect sends new connections to another address.
func (v *valve) redirect(to string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.to = to
}

// refuse closes the port, and breaks every connection.
func (v *valve) refuse() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.listener != nil {
		_ = v.listener.Close()
		v.listener = nil
	}
	for p := range v.pipes {
		p.close()
	}
	clear(v.pipes)
}

// blackHole makes a black hole, which accepts connections and passes nothing on, not even that one end has closed.
func (v *valve) blackHole() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.silent = true
	for p := range v.pipes {
		p.lost.Store(true)
	}
}

func (v *valve) serve(near net.Conn) {
	p := v.connect(near)
	if p == nil {
		_ = near.Close()
		return
	}
	var look inspector = passAll{}
	if v.inspect != nil {
		look = v.inspect()
	}
	if p.far != nil {
		go p.pump(p.far, p.near, look.answered)
	}
	p.pump(p.near, p.far, look.asked)
	forget := func() {
		p.close()
		v.mu.Lock()
		defer v.mu.Unlock()
		delete(v.pipes, p)
	}
	if p.lost.Load() {
		// The server's end outlasts any wait of a test's, so nothing recovers by having it closed.
		time.AfterFunc(testkit.Timeout+10*time.Second, forget)
	} else {
		forget()
	}
}

func (v *valve) connect(near net.Conn) *pipe {
	v.mu.Lock()
	defer v.mu.Unlock()
	p := &pipe{near: near}
	if v.listener == nil {
		return nil
	}
	p.lost.Store(v.silent)
	if !v.silent {
		var err error
		if p.far, err = net.Dial("tcp", v.to); err != nil {
			return nil
		}
	}
	v.pipes[p] = true
	return p
}

func (p *pipe) pump(from, to net.Conn, pass func([]byte) bool) {
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		switch {
		case p.lost.Load() && err == nil:
			continue
		case p.lost.Load():
			_ = from.Close()
			return
		case err == nil && pass(buffer[:n]):
			if _, err := to.Write(buffer[:n]); err == nil {
				continue
			}
		}
		p.close()
		return
	}
}

func (p *pipe) close() {
	_ = p.near.Close()
	if p.far != nil {
		_ = p.far.Close()
	}
}
