package authn

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// clientAddress returns the nearest hop that is not a trusted proxy. Each proxy appends its peer to X-Forwarded-For, so
// anything to the left of that hop is the client's own claim.
func (a *Authenticator) clientAddress(r *http.Request) string {
	client, ok := parseHop(r.RemoteAddr)
	if !ok {
		return "unknown"
	}
	if !a.isTrustedProxy(client) {
		return client.String()
	}
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		previous, ok := parseHop(hop)
		if !ok {
			break
		}
		client = previous
		if !a.isTrustedProxy(client) {
			break
		}
	}
	return client.String()
}

func (a *Authenticator) isTrustedProxy(address netip.Addr) bool {
	return slices.ContainsFunc(a.trustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
}

// parseHop reads an address with or without a port.
func parseHop(hop string) (netip.Addr, bool) {
	hop = strings.TrimSpace(hop)
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr().Unmap().WithZone(""), true
	}
	address, err := netip.ParseAddr(strings.Trim(hop, "[]"))
	return address.Unmap().WithZone(""), err == nil
}
