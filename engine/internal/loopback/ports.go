// Package loopback finds free ports on the only interface that the engine listens on.
package loopback

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// IP is the address that every server of the engine binds.
const IP = "127.0.0.1"

// Ports are the ports to listen on. Zero stands for any free port.
type Ports []uint16

// Set reads a flag's value, which is numbers with commas between them.
func (p *Ports) Set(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		port, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return fmt.Errorf("%q is not a port", text)
		}
		*p = append(*p, uint16(port))
	}
	return nil
}

func (p Ports) String() string { return fmt.Sprint([]uint16(p)) }

// FreeAddresses returns a different address for each port. It fails if another program has one of the ports.
func (p Ports) FreeAddresses() ([]netip.AddrPort, error) {
	addresses := make([]netip.AddrPort, len(p))
	for i, port := range p {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.ParseIP(IP), Port: int(port)})
		if err != nil && port != 0 {
			return nil, fmt.Errorf("take the port %d back (%w): end the program that has it, or restart Sluice", port, err)
		}
		if err != nil {
			return nil, fmt.Errorf("find a free port on %s: %w", IP, err)
		}
		defer listener.Close() // Each is held until all are chosen, so that no two are the same.
		addresses[i] = listener.Addr().(*net.TCPAddr).AddrPort()
	}
	return addresses, nil
}
