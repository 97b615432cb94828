// Package loopback finds free ports on the only interface that the engine listens on.
package loopback

import (
	"fmt"
	"net"
	"net/netip"
)

// IP is the address that every server of the engine binds.
const IP = "127.0.0.1"

// FreeAddresses returns n different addresses that nothing listens on.
func FreeAddresses(n int) ([]netip.AddrPort, error) {
	addresses := make([]netip.AddrPort, n)
	for i := range addresses {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.ParseIP(IP)})
		if err != nil {
			return nil, fmt.Errorf("find a free port on %s: %w", IP, err)
		}
		defer listener.Close() // Each is held until all are chosen, so that no two are the same.
		addresses[i] = listener.Addr().(*net.TCPAddr).AddrPort()
	}
	return addresses, nil
}
