package egress

import (
	"context"
	"net"
	"net/netip"
	"time"
)

const (
	connectTimeout = 3 * time.Second
	// headStart is how long an address has to itself, so that one that drops packets (IPv6 without a route, say) does not
	// use up the time of the others.
	headStart = 300 * time.Millisecond
)

// dialAny returns the first connection that one of addrs accepts. It tries the next address when one fails or is slow.
func dialAny(ctx context.Context, dialer Dialer, addrs []netip.AddrPort) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()

	type attempt struct {
		conn net.Conn
		err  error
	}
	attempts := make(chan attempt)
	returned := make(chan struct{})
	defer close(returned)
	dial := func(addr netip.AddrPort) {
		conn, err := dialer.DialContext(ctx, "tcp", addr.String())
		select {
		case attempts <- attempt{conn, err}:
		case <-returned:
			// Another address was faster.
			if err == nil {
				_ = conn.Close()
			}
		}
	}

	var firstErr error
	started, failed := 0, 0
	for failed < len(addrs) {
		var headStartOver <-chan time.Time
		if started < len(addrs) {
			go dial(addrs[started])
			started++
			headStartOver = time.After(headStart)
		}
		select {
		case ended := <-attempts:
			if ended.err == nil {
				return ended.conn, nil
			}
			if firstErr == nil {
				firstErr = ended.err
			}
			failed++
		case <-headStartOver:
		}
	}
	return nil, firstErr
}
