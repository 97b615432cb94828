package mcp_test

import (
	"context"
	"net"
	"net/netip"
	"sync/atomic"
	"syscall"
)

// cutter is a dialer that can break the first connection that it made.
type cutter struct{ first atomic.Pointer[watchedConn] }

type watchedConn struct {
	*net.TCPConn
	closed chan struct{}
	once   atomic.Bool
}

func (c *watchedConn) Close() error {
	if c.once.CompareAndSwap(false, true) {
		close(c.closed)
	}
	return c.TCPConn.Close()
}

func (d *cutter) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	watched := &watchedConn{TCPConn: conn.(*net.TCPConn), closed: make(chan struct{})}
	d.first.CompareAndSwap(nil, watched)
	return watched, nil
}

// cutFirst returns once the client has noticed.
func (d *cutter) cutFirst() {
	first := d.first.Load()
	_ = first.CloseRead()
	<-first.closed
}

// nowhere is a resolver and a dialer that make no connection.
type nowhere struct{ dials atomic.Int32 }

func (*nowhere) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	if addr, ok := map[string]string{"public.example": "93.184.216.34", "private.example": "10.0.0.5"}[host]; ok {
		return []netip.Addr{netip.MustParseAddr(addr)}, nil
	}
	return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
}

func (n *nowhere) DialContext(context.Context, string, string) (net.Conn, error) {
	n.dials.Add(1)
	return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
}

// unplugged dials for real until it is told to stop.
type unplugged struct {
	nowhere
	out atomic.Bool
}

func (u *unplugged) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if u.out.Load() {
		return u.nowhere.DialContext(ctx, network, address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}
