package egress

import (
	"cmp"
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

// dialAny returns the first connection that one of addrs accepts. The next address is tried when one fails or is slow.
func dialAny(ctx context.Context, dialer Dialer, addrs []netip.AddrPort) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()

	type attempt struct {
		conn net.Conn
		err  error
	}
	ended := make(chan attempt)
	returned := make(chan struct{})
	defer close(returned)
	try := func(addr netip.AddrPort) {
		conn, err := dialer.DialContext(ctx, "tcp", addr.String())
		select {
		case ended <- attempt{conn, err}:
		case <-returned:
			if err == nil {
				_ = conn.Close()
			}
		}
	}

	var firstErr error
	for started, failed := 0, 0; failed < len(addrs); {
		var slow <-chan time.Time
		if started < len(addrs) {
			go try(addrs[started])
			started++
			slow = time.After(headStart)
		}
		select {
		case a := <-ended:
			if a.err == nil {
				return a.conn, nil
			}
			firstErr = cmp.Or(firstErr, a.err)
			failed++
		case <-slow:
		}
	}
	return nil, firstErr
}
